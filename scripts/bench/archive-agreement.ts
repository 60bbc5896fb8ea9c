// Compares the hashes of the members that Bytelens unpacks with those that native 7-Zip writes out.
// The `7z` on the path must be able to unpack RAR, which Debian's cannot without 7zip-rar.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { isChild } from '../../src/formats/child.ts';
import { identify } from '../../src/formats/identify.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { readerContext } from '../reader-context.ts';

/** Which files of the samples folder are compared. */
const SAMPLES: [folder: string, name: RegExp, password: string][] = [
  // Links are a gap here, where 7-Zip writes something out for each.
  ['public/rar', /^(?!.*symlink).*\.rar$/, 'password'],
  ['made', /^(invoice\.|nsis-setup)/, ''],
  ['faults', /^lzma-member/, ''],
  ['faults', /^accented-password/, 'pässwort'],
  ['faults', /^zc-false-accept/, 'secret'],
];

const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

async function ownHashes(path: string, password: string): Promise<Set<string>> {
  const source = memorySource(readFileSync(path));
  const { file, format } = await identify(basename(path), source);
  const context = readerContext(source.size, [password]);
  const hashes = new Set<string>();
  for await (const part of (await format.read(file, context)).parts ?? []) {
    const content = isChild(part) && (await part.open());
    if (content && !('code' in content)) hashes.add(sha256(await content.read(0, content.size)));
  }
  return hashes;
}

function nativeHashes(path: string, password: string, switches: string[]): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'bytelens-'));
  // With no folders, and a new name wherever one repeats.
  spawnSync('7z', ['e', '-aou', `-p${password}`, `-o${folder}`, ...switches, path]);
  const hashes = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => sha256(readFileSync(join(folder, name))));
  rmSync(folder, { recursive: true });
  return hashes;
}

async function compare(
  title: string,
  files: [path: string, password: string][],
  switches: string[] = [],
): Promise<void> {
  let [archives, members, same] = [0, 0, 0];
  for (const [path, password] of files) {
    const expected = nativeHashes(path, password, switches);
    if (expected.length === 0) continue;
    const found = await ownHashes(path, password);
    const agreed = expected.filter((hash) => found.has(hash)).length;
    if (agreed < expected.length) console.log(`${path}: ${agreed} of ${expected.length}`);
    [archives, members, same] = [archives + 1, members + expected.length, same + agreed];
  }
  console.log(`${title}: ${same} of ${members} members agree, in ${archives} files`);
  if (same < members || (files.length > 0 && members === 0)) process.exitCode = 1;
}

export async function archiveAgreement(samples = '../shared/samples'): Promise<void> {
  const inSamples = SAMPLES.flatMap(([folder, pattern, password]) =>
    (existsSync(samples) ? readdirSync(join(samples, folder)) : [])
      .filter((name) => pattern.test(name))
      .map((name): [string, string] => [join(samples, folder, name), password]),
  );
  await compare('Samples', inSamples);
  const installers = readCorpusRows()
    .filter(({ stub }) => stub === 'nsis')
    .map(({ sha256 }): [string, string] => [corpusFile(sha256), '']);
  await compare("The corpus's NSIS installers", installers, ['-tnsis']);
}
