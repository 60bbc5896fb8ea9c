// Gets a file that others publish, pinned by its hash, for the build to convert.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../src/common/errors.ts';
import { download } from './download.ts';
import { writeFiles } from './write-files.ts';

export interface PinnedFile {
  /** Where it lies below `BYTELENS_WEIGHTS`, and below the cache. */
  path: string;
  address: string;
  sha256: string;
  /** For an archive that is pinned by what it holds. */
  hashOf?(bytes: Buffer): string;
  /** For an archive of which only a part may be kept. */
  usedPartOf?(bytes: Buffer): Buffer;
}

export interface ObtainOptions {
  /** A folder of files that need no download. It is `BYTELENS_WEIGHTS` by default. */
  given?: string;
  cache?: string;
  silenceMs?: number;
}

const DOWNLOADS_CACHE = fileURLToPath(new URL('../.cache/downloads', import.meta.url));

const hashOfBytes = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/**
 * The file's bytes, from `BYTELENS_WEIGHTS`, else the cache, else its address. A failure is an
 * `InputError` of one line. Obtain several files at once, so that their waits overlap.
 */
export async function obtain(
  { path, address, sha256, hashOf = hashOfBytes, usedPartOf = (bytes) => bytes }: PinnedFile,
  {
    given: folder = process.env.BYTELENS_WEIGHTS,
    cache = DOWNLOADS_CACHE,
    silenceMs = 5000,
  }: ObtainOptions = {},
): Promise<Buffer> {
  const isGenuine = (bytes: Buffer): boolean => hashOf(bytes) === sha256;
  const checked = (bytes: Buffer, origin: string): Buffer => {
    if (!isGenuine(bytes)) throw new InputError(`${origin} does not match the published hash.`);
    return bytes;
  };
  const readFrom = (folder: string): Promise<Buffer | null> =>
    readFile(join(folder, path)).catch(() => null);

  const given = folder && (await readFrom(folder));
  if (given) return checked(given, join(folder, path));
  const cached = await readFrom(cache);
  const isCached = cached && isGenuine(cached);
  const bytes = usedPartOf(
    isCached ? cached : checked(await download(address, silenceMs), address),
  );
  if (!isCached || bytes.length !== cached.length) await writeFiles(cache, { [path]: bytes });
  return bytes;
}

/** Waits for an optional part of the build. If its file cannot be had, says so in one line. */
export async function warnIfMissing(loss: string, work: Promise<void>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.warn(`${loss}: ${error.message} See docs/installing.md.`);
  }
}
