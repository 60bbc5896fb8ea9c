// Checks the compiler that the evidence names against the language that each project is known to be
// written in. The labels are model-labelled from the packages' names, not from their files.
import { readFile } from 'node:fs/promises';
import { evidenceOf } from '../../src/testing/evidence-of.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { sampleByPublisher } from './sample-rows.ts';
import { Tally } from './tally.ts';

const FILES_A_PUBLISHER = 4;
const C_FAMILY = 'C or C++';
const C_COMPILERS = ['Microsoft Visual C++', 'MinGW (GCC)', 'LLVM (Clang)'];

/** Publishers whose programs are all in one language. */
const PUBLISHERS: Record<string, string> = {
  Go: 'azcopy buf dbmate esbuild go-task lefthook micro netlify ngrok caxa electron-builder systray',
  Rust: 'ast-grep astral biome deno dprint git-cliff just maturin pagefind py-spy pyoxidizer pywry rerun rollup sentry taplo typos selenium',
  Haskell: 'elm elm-format pandoc shellcheck',
  Dart: 'dart',
  Zig: 'zig',
  '.NET': 'debian-mono flaui nuget teststack-white toaster winsw newtonsoft',
  [C_FAMILY]:
    '7-zip android austin autohotkey avrdude binomial coin-or debian-mingw debian-wine distlib epanet ffmpeg graphviz kitware llvm micropython ninja nsis nssm openssl poppler postgresql protobuf pyinstaller radiance rcedit setuptools snoretoast sumatrapdf swig winflexbison wxwidgets zdoom',
};

export async function toolchainAgreement(): Promise<void> {
  const tally = new Tally();
  for (const [language, publishers] of Object.entries(PUBLISHERS)) {
    const rows = readCorpusRows().filter(({ publisher }) =>
      publishers.split(' ').includes(publisher),
    );
    for (const row of sampleByPublisher(rows, FILES_A_PUBLISHER)) {
      const { builtWith } = await evidenceOf(await readFile(corpusFile(row.sha256)));
      const name = builtWith.find(({ role }) => role === 'compiler')?.name ?? 'nothing';
      const found = C_COMPILERS.includes(name) ? C_FAMILY : name;
      tally.add(`${language} read as ${found}`);
      if (found !== language) console.log(`${row.package} ${row.path}: ${name}, not ${language}`);
    }
  }
  tally.print();
}
