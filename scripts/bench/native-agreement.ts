// Compares the facts of ELF, Mach-O and class files with lief, apple-codesign and javap, and ELF scores with
// the authors' extractor. SAMPLE_FOLDERS names the folders of files, as PATH does.
import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { walkFiles } from '../../src/cli/disk.ts';
import { seededRandom } from '../../src/ml/random.ts';
import type { Report } from '../../src/report/report.ts';
import { scanBytes, shippedChecks } from '../../src/testing/scan-bytes.ts';
import { askPython } from './measure.ts';
import { Tally } from './tally.ts';
import { AuthorsExtractor } from './whole-file-reference.ts';

const SCORE_TOLERANCE = 0.02;
const CHANGES_A_FILE = 20;
const MAX_CHANGED_BYTES = 2e6;

function factsOf({ facts: { java, native, apple } = {}, file }: Report): object | null {
  if (java) return java.calls.length < java.callCount ? null : { calls: java.calls.toSorted() };
  if (!native || native.imports.length < native.importCount) return null;
  const common = { libraries: native.libraries.toSorted(), imports: native.imports.toSorted() };
  return file.format === 'elf'
    ? common
    : { ...common, identifier: apple?.identifier ?? null, team: apple?.team ?? null };
}

async function changeBytes(path: string, bytes: Buffer, tally: Tally): Promise<void> {
  const random = seededRandom(bytes.length);
  for (let i = 0; i < CHANGES_A_FILE; i++) {
    const at = Math.floor(random() * bytes.length);
    const [{ signature }] = await scanBytes(path, bytes.with(at, bytes[at] ^ 1));
    tally.add(`macho with one changed byte: ${signature?.status}`);
  }
}

export async function nativeAgreement(): Promise<void> {
  const [tally, authors] = [new Tally(), new AuthorsExtractor('EMBER2024_ELF.model')];
  const compared: { path: string; format: string; ours: object }[] = [];
  for await (const path of walkFiles(process.env.SAMPLE_FOLDERS?.split(delimiter) ?? [])) {
    const bytes = readFileSync(path);
    const [report] = await scanBytes(path, bytes, { checks: shippedChecks });
    const [{ format }, ours] = [report.file, factsOf(report)];
    if (ours) compared.push({ path, format, ours });
    if (
      format === 'macho' &&
      report.signature?.status === 'intact' &&
      bytes.length <= MAX_CHANGED_BYTES
    )
      await changeBytes(path, bytes, tally);
    if (format !== 'elf') continue;
    tally.add(`elf ${report.verdict.level}`);
    const reference = await authors.reference(bytes);
    const gap =
      'score' in reference ? Math.abs(reference.score - report.verdict.wholeFileScore!) : Infinity;
    tally.add(`elf score ${gap <= SCORE_TOLERANCE ? 'within' : 'beyond'} ${SCORE_TOLERANCE}`);
  }
  authors.close();
  const theirs = askPython(
    'native_facts.py',
    compared.map(({ format, path }) => `${format} ${path}`),
  );
  compared.forEach(({ path, format, ours }, i) => {
    const isSame = isDeepStrictEqual(ours, theirs[i]);
    tally.add(`${format} facts ${isSame ? 'agree' : 'differ'}`);
    if (!isSame) console.log(`Differs: ${path}`);
  });
  tally.print();
}
