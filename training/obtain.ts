// Gets a file that others publish, pinned by its hash, for the build to convert.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, messageOf } from '../src/common/errors.ts';
import { writeFiles } from './write-files.ts';

export interface PinnedFile {
  /** Where it lies below `BYTELENS_WEIGHTS`, and below the cache. */
  path: string;
  address: string;
  sha256: string;
  /** For an archive that is pinned by what it holds. */
  hashOf?(bytes: Buffer): string;
}

export interface ObtainOptions {
  cache?: string;
  /** A slow line may take as long as it needs; one that has gone silent this long may not. */
  silenceMs?: number;
}

const DOWNLOADS_CACHE = fileURLToPath(new URL('../.cache/downloads', import.meta.url));

const hashOfBytes = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

async function download(address: string, silenceMs: number): Promise<Buffer> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('no answer came')), silenceMs);
  try {
    const response = await fetch(address, { signal: silence.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const chunks: Uint8Array[] = [];
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    const reason = messageOf((error as Error).cause ?? error);
    throw new InputError(`${address} could not be downloaded (${reason}).`);
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

/**
 * The file's bytes, from `BYTELENS_WEIGHTS`, else the cache, else its address. A failure is an
 * `InputError` of one line. Obtain several files at once, so that their waits overlap.
 */
export async function obtain(
  { path, address, sha256, hashOf = hashOfBytes }: PinnedFile,
  { cache = DOWNLOADS_CACHE, silenceMs = 6000 }: ObtainOptions = {},
): Promise<Buffer> {
  const isGenuine = (bytes: Buffer): boolean => hashOf(bytes) === sha256;
  const checked = (bytes: Buffer, origin: string): Buffer => {
    if (!isGenuine(bytes)) throw new InputError(`${origin} does not match the published hash.`);
    return bytes;
  };
  const readFrom = (folder: string): Promise<Buffer | null> =>
    readFile(join(folder, path)).catch(() => null);

  const folder = process.env.BYTELENS_WEIGHTS;
  const given = folder && (await readFrom(folder));
  if (given) return checked(given, join(folder, path));
  const cached = await readFrom(cache);
  if (cached && isGenuine(cached)) return cached;

  const bytes = checked(await download(address, silenceMs), address);
  await writeFiles(cache, { [path]: bytes });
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
