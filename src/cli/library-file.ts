// A library in a file on disk: the same file that the page exports and imports.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { readLibrary } from '../checks/library/import.ts';
import { libraryText, type LibraryEntry } from '../checks/library/library.ts';
import { matchLibrary } from '../checks/library/match.ts';
import { naming } from '../common/errors.ts';
import type { Checks } from '../scan/checks.ts';
import { withFileSource } from './disk.ts';
import { writeWhole } from './write-whole.ts';

export function loadLibrary(path: string): Promise<LibraryEntry[]> {
  return withFileSource(path, readLibrary).catch(naming(path));
}

/** A file that is there but is no library is refused, and so never overwritten. */
export async function loadOrStartLibrary(path: string): Promise<LibraryEntry[]> {
  return existsSync(path) ? loadLibrary(path) : [];
}

/** A link to a shared library stays a link. */
export async function saveLibrary(path: string, entries: LibraryEntry[]): Promise<void> {
  await writeWhole(await realpath(path).catch(() => path), libraryText(entries).join(''));
}

/** For a scan, whose threads all ask this one copy. */
export async function libraryCheck(path?: string): Promise<Pick<Checks, 'matchLibrary'>> {
  if (path === undefined) return {};
  const entries = await loadLibrary(path);
  return { matchLibrary: async (query) => matchLibrary(entries, query) };
}
