// A library in a file on disk: the same file that the page exports and imports.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { readLibrary } from '../checks/library/import.ts';
import { libraryText, type LibraryEntry } from '../checks/library/library.ts';
import { matchLibrary } from '../checks/library/match.ts';
import { InputError, naming } from '../common/errors.ts';
import type { Checks } from '../scan/checks.ts';
import { withFileSource } from './disk.ts';
import { prepareFolder, unwritable, writeWhole } from './write-whole.ts';

/** Waits up to a minute for the lock. A killed command's lock expires sooner than that. */
const LOCK_OPTIONS = {
  realpath: false,
  stale: 30_000,
  retries: { retries: 600, factor: 1, minTimeout: 100 },
};

export function loadLibrary(path: string): Promise<LibraryEntry[]> {
  return withFileSource(path, readLibrary).catch(naming(path));
}

/** An existing file that is not a library is refused, so it is never overwritten. */
export async function loadOrStartLibrary(path: string): Promise<LibraryEntry[]> {
  return existsSync(path) ? loadLibrary(path) : [];
}

/** Reads, changes and saves the library under a lock, so that two commands at once lose nothing. */
export async function changeLibrary<Change extends { entries: LibraryEntry[] }>(
  path: string,
  load: (path: string) => Promise<LibraryEntry[]>,
  change: (entries: LibraryEntry[]) => Change | Promise<Change>,
): Promise<Change> {
  // A link to a shared library stays a link.
  const real = await realpath(path).catch(() => path);
  await prepareFolder(dirname(real), path);
  const unlock = await lock(real, LOCK_OPTIONS).catch((error) => {
    if (error.code !== 'ELOCKED') unwritable(path)(error);
    throw new InputError(
      `${path} is being changed by another command. Try again when that command has finished.`,
    );
  });
  try {
    const changed = await change(await load(path));
    await writeWhole(real, libraryText(changed.entries).join(''));
    return changed;
  } finally {
    await unlock();
  }
}

/** The check behind `scan --library`. All of a scan's threads share this one copy. */
export async function libraryCheck(path: string): Promise<Pick<Checks, 'matchLibrary'>> {
  const entries = await loadLibrary(path);
  return { matchLibrary: async (query) => matchLibrary(entries, query) };
}
