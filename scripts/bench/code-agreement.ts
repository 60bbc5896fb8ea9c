// Compares the .NET reader with dnfile, and the Go reader with the go command.
import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { withFileSource } from '../../src/cli/disk.ts';
import { readDotnet, type Dotnet } from '../../src/formats/pe/dotnet/dotnet.ts';
import { goPlacesOf } from '../../src/formats/pe/evidence/code.ts';
import { readGo } from '../../src/formats/go/go.ts';
import { parseLayout, type PeLayout } from '../../src/formats/pe/parse.ts';
import { corpusFile, readCorpusRows, type CorpusRow } from '../../training/corpus/rows.ts';
import { askPython } from './measure.ts';
import { sampleByPublisher } from './sample-rows.ts';
import { Tally } from './tally.ts';

const FILES_A_PUBLISHER = 6;

type Reading = Record<string, unknown>;
type Read<T> = (source: ByteSource, layout: PeLayout) => Promise<T | null>;

function readWith<T>({ sha256 }: CorpusRow, read: Read<T>): Promise<T | null> {
  return withFileSource(corpusFile(sha256), async (file) => read(file, (await parseLayout(file))!));
}

function compare(tally: Tally, row: CorpusRow, ours: Reading, theirs: Reading): void {
  for (const part of Object.keys(theirs)) {
    const agrees = isDeepStrictEqual(ours[part], theirs[part]);
    tally.add(`${row.toolchain} ${part} ${agrees ? 'agrees' : 'differs'}`);
    if (!agrees) console.log(`${row.sha256.slice(0, 12)} ${row.package} ${row.path}: ${part}`);
  }
}

function asDnfile({ facts, pinvokes, members, resources }: Dotnet, theirs: Reading): Reading {
  const known = new Set(theirs.members as string[]);
  return {
    assembly: facts.assembly && `${facts.assembly.name} ${facts.assembly.version}`,
    references: facts.references.map(({ name, version }) => `${name} ${version}`),
    declarations: facts.counts.pinvokes,
    pinvokes: pinvokes.flatMap(({ dll, functions }) => functions.map((f) => `${dll}!${f}`)).sort(),
    // dnfile does not follow a member to its generic type.
    members: members.filter((name) => known.has(name) || !name.includes('`')).sort(),
    userStrings: facts.counts.userStrings,
    resources: resources.flatMap(({ name }) => (name.includes(':') ? [] : name)).sort(),
  };
}

async function compareDotnet(tally: Tally, rows: CorpusRow[]): Promise<void> {
  const readings = askPython<Reading>(
    'dnfile_dump.py',
    rows.map(({ sha256 }) => corpusFile(sha256)),
  );
  for (const [i, row] of rows.entries()) {
    const theirs = readings[i];
    compare(tally, row, asDnfile((await readWith(row, readDotnet))!, theirs), theirs);
  }
}

async function compareGo(tally: Tally, row: CorpusRow): Promise<void> {
  const { stdout } = spawnSync('go', ['version', '-m', corpusFile(row.sha256)], {
    encoding: 'utf8',
  });
  const lines = (key: string, fields: number): string[] =>
    stdout
      .split('\n')
      .filter((line) => line.startsWith(`\t${key}\t`))
      .map((line) =>
        line
          .split('\t', 2 + fields)
          .slice(2)
          .join(' '),
      );
  const facts = (await readWith(row, (file, layout) => readGo(file, goPlacesOf(file, layout))))
    ?.facts;
  const ours = facts && {
    ...facts,
    module: facts.module && `${facts.module.path} ${facts.module.version}`,
    dependencies: facts.dependencies.map(({ path, version }) => `${path} ${version}`),
  };
  compare(tally, row, ours ?? { version: null }, {
    version: /: (go.*)/.exec(stdout)?.[1] ?? null,
    path: lines('path', 1).at(0) ?? null,
    module: lines('mod', 2).at(0) ?? null,
    dependencies: lines('dep', 2),
    settings: lines('build', 1),
  });
  tally.add(`Go function table ${facts?.packages.length ? 'found' : 'missing'}`);
}

export async function codeAgreement(): Promise<void> {
  const rows = readCorpusRows();
  const tally = new Tally();
  for (const row of rows.filter(({ toolchain }) => toolchain === 'Go')) await compareGo(tally, row);
  const managed = rows.filter(({ toolchain }) => toolchain === '.NET');
  const keePass = managed.filter(({ path }) => path.endsWith('/KeePass.exe'));
  await compareDotnet(tally, [...keePass, ...sampleByPublisher(managed, FILES_A_PUBLISHER)]);
  tally.print();
}
