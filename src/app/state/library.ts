// The user's library, as this device keeps it. It is written only when the user asks.
import { add, type Addition, type LibraryEntry } from '../../checks/library/library.ts';
import {
  matchLibrary,
  type LibraryMatches,
  type LibraryQuery,
} from '../../checks/library/match.ts';
import { InputError } from '../../common/errors.ts';
import { whyNotSaved, withDatabase } from '../browser/database.ts';
import { Store } from './store.ts';

export const library = new Store<{ entries: LibraryEntry[] }>({ entries: [] });

async function refresh(): Promise<void> {
  // Where storage is blocked, nothing can have been remembered.
  const entries = await withDatabase((database) => database.getAll('library')).catch(
    () => library.state.entries,
  );
  library.set({ entries: entries.sort((a, b) => b.added.localeCompare(a.added)) });
}

const firstRead = refresh();
const otherTabs = new BroadcastChannel('bytelens.library');

/** Keeps the library current, and calls `listener` when another tab changes it. */
export function onLibraryChangeElsewhere(listener: () => void): void {
  otherTabs.onmessage = () => refresh().then(listener);
}

export async function hasLibrary(): Promise<boolean> {
  await firstRead;
  return library.state.entries.length > 0;
}

export async function lookUp(query: LibraryQuery): Promise<LibraryMatches> {
  return matchLibrary(library.state.entries, query);
}

/** One transaction, so that a failure cannot harm what is there. */
async function write(changed: LibraryEntry[], deleted: LibraryEntry[] = []): Promise<void> {
  await withDatabase(async (database) => {
    const { store, done } = database.transaction('library', 'readwrite');
    const writes = changed.map((entry) => store.put(entry));
    await Promise.all([done, ...writes, ...deleted.map(({ id }) => store.delete(id))]);
  }).catch((error: Error) => {
    throw new InputError(
      `The library could not be saved: ${whyNotSaved(error)}. Your existing entries were not changed.`,
    );
  });
  otherTabs.postMessage(null);
  await refresh();
}

/** Returns what was done, in a sentence or two. */
export async function addToLibrary(addition: Addition): Promise<string> {
  await firstRead;
  const { changed, summary } = add(library.state.entries, addition);
  await write(changed);
  return summary;
}

export const deleteFromLibrary = (entries: LibraryEntry[]): Promise<void> => write([], entries);
