// Edits the library. After each change, the open files are checked again.
import type { PickedFile } from '../../bytes/entry.ts';
import {
  checkedLabel,
  entryFor,
  isFileEntry,
  libraryText,
  type Labelling,
  type LibraryEntry,
  type Mark,
} from '../../checks/library/library.ts';
import { MAX_LABEL_LENGTH } from '../../checks/library/limits.ts';
import { messageOf } from '../../common/errors.ts';
import { barFor, likeness } from '../../features/resemblance.ts';
import type { Report } from '../../report/report.ts';
import { saveFile } from '../browser/save-file.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { addToLibrary, deleteFromLibrary, library } from './library.ts';
import { analyzeAgain } from './open-files.ts';
import { Store } from './store.ts';

/** Only a file's own look-alikes are checked again, so that a long list does not start over. */
function analyzeAgainFor([entry, ...others]: LibraryEntry[]): void {
  if (others.length > 0 || !isFileEntry(entry)) return analyzeAgain(['library']);
  const lowest = barFor(1);
  analyzeAgain(
    ['library'],
    ({ fingerprint }) => fingerprint !== null && likeness(fingerprint, entry.file, lowest) !== null,
  );
}

async function keep(entry: LibraryEntry): Promise<void> {
  await addToLibrary({ entries: [entry] });
  analyzeAgainFor([entry]);
}

export async function rememberFile(report: Report, labelling: Labelling): Promise<void> {
  await keep(entryFor(report, labelling));
}

export async function renameEntry(entry: LibraryEntry, label: string): Promise<void> {
  await keep({ ...entry, label: checkedLabel(label) });
}

export async function deleteEntries(entries: LibraryEntry[]): Promise<void> {
  await deleteFromLibrary(entries);
  analyzeAgainFor(entries);
}

/** How the last import went, file by file. */
export const imports = new Store({
  reading: false,
  results: [] as { message: string; failed: boolean }[],
});

/** Whether a drop on the Library view is meant for it, and not for analysis. */
export const areForLibrary = (files: PickedFile[]): boolean =>
  files.length > 0 &&
  files.every(({ path }) => /(\.(json|txt|csv|tsv|md5|sha1|sha256)|sums)$/i.test(path));

/** A file that is refused does not stop the others. `mark` is for plain lists of hashes. */
export async function importIntoLibrary(files: PickedFile[], mark?: Mark): Promise<void> {
  imports.set({ reading: true, results: [] });
  const results = [];
  for (const { path, file } of files) {
    const label = path.slice(-MAX_LABEL_LENGTH);
    results.push(
      await inExtractWorker((api) => api.readLibraryImport(file, { label, mark }))
        .then(addToLibrary)
        .then(
          (summary) => ({ message: `${path}: ${summary}`, failed: false }),
          (error) => ({ message: `${path} was not imported. ${messageOf(error)}`, failed: true }),
        ),
    );
  }
  if (results.some(({ failed }) => !failed)) analyzeAgain(['library']);
  imports.set({ reading: false, results });
}

export function exportLibrary(): void {
  saveFile('bytelens-library.json', libraryText(library.state.entries), 'application/json');
}
