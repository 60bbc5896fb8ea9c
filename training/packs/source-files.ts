// Gets the files of a published pack from a checkout, an archive or its publisher, and verifies them.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { list } from 'tar';
import { decodeText } from '../../src/bytes/text.ts';
import { InputError } from '../../src/common/errors.ts';
import { obtain, type ObtainOptions } from '../obtain.ts';
import type { Published } from './published.ts';

/** By their paths in the repository, in order. */
export type SourceFiles = [path: string, text: string][];
type RawFiles = [path: string, bytes: Uint8Array][];
type IsUsed = (path: string) => boolean;

/** GitHub puts an archive's files below one folder. */
const belowTop = (path: string): string => path.slice(path.indexOf('/') + 1);

function readZip(zip: Uint8Array, isUsed: IsUsed): RawFiles {
  try {
    const files = unzipSync(zip, { filter: ({ name }) => isUsed(belowTop(name)) });
    return Object.entries(files).map(([name, bytes]) => [belowTop(name), bytes]);
  } catch {
    // What is not a zip then fails the hash check, which names it.
    return [];
  }
}

function readTarball(file: string, isUsed: IsUsed): RawFiles {
  const files: RawFiles = [];
  list({
    file,
    sync: true,
    filter: (path) => isUsed(belowTop(path)),
    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      entry.on('data', (chunk) => chunks.push(chunk));
      entry.on('end', () => files.push([belowTop(entry.path), Buffer.concat(chunks)]));
    },
  });
  return files;
}

function readFolder(folder: string, isUsed: IsUsed): RawFiles {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter(isUsed)
    .map((path) => [path, readFileSync(join(folder, path))]);
}

/** Git on Windows changes line endings, which must not change the hash. */
export function normalize(files: RawFiles): SourceFiles {
  return files
    .map(([path, bytes]): SourceFiles[0] => [path, decodeText(bytes).replace(/\r+\n/g, '\n')])
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The files are hashed, and not their archive, whose bytes GitHub does not keep the same. */
export function contentHash(files: SourceFiles): string {
  return createHash('sha256').update(JSON.stringify(files)).digest('hex');
}

/** A failure is an `InputError` of one line. */
export async function obtainSource(
  { home, revision, content, licenceFile, sha256 }: Published,
  options?: ObtainOptions,
): Promise<SourceFiles> {
  const isUsed: IsUsed = (path) => path === licenceFile || content.test(path);
  const archive = `${basename(home)}-${revision}`;
  const folder = options?.given ?? process.env.BYTELENS_WEIGHTS;
  const given =
    folder &&
    [basename(home), archive, `${archive}.tar.gz`]
      .map((name) => join(folder, name))
      .find(existsSync);
  if (given) {
    const read = statSync(given).isDirectory() ? readFolder : readTarball;
    const files = normalize(read(given, isUsed));
    if (contentHash(files) === sha256) return files;
    throw new InputError(`${given} does not hold the files of revision ${revision}.`);
  }
  const unpack = (zip: Uint8Array): SourceFiles => normalize(readZip(zip, isUsed));
  const address = `${home}/archive/${revision}.zip`;
  const hashOf = (zip: Uint8Array): string => contentHash(unpack(zip));
  // A repository may hold much else, such as captures of phishing pages, which must not reach the disk.
  const usedPartOf = (zip: Uint8Array): Buffer => {
    const used = readZip(zip, isUsed).map(([path, bytes]) => [`${archive}/${path}`, bytes]);
    return Buffer.from(zipSync(Object.fromEntries(used)));
  };
  const pinned = { path: `${archive}.zip`, address, sha256, hashOf, usedPartOf };
  return unpack(await obtain(pinned, options));
}
