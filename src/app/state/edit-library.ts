// What the user does to the library. Each change has the open files checked again.
import type { PickedFile } from '../../bytes/entry.ts';
import {
  checkedLabel,
  entryFor,
  libraryText,
  type Labelling,
  type LibraryEntry,
  type Mark,
} from '../../checks/library/library.ts';
import { MAX_LABEL_LENGTH } from '../../checks/library/limits.ts';
import { messageOf } from '../../common/errors.ts';
import type { Report } from '../../report/report.ts';
import { saveFile } from '../browser/save-file.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { addToLibrary, deleteFromLibrary, library } from './library.ts';
import { analyzeAgain } from './open-files.ts';

export async function rememberFile(report: Report, labelling: Labelling): Promise<void> {
  await addToLibrary({ entries: [entryFor(report, labelling)] });
  analyzeAgain();
}

export async function renameEntry(entry: LibraryEntry, label: string): Promise<void> {
  await addToLibrary({ entries: [{ ...entry, label: checkedLabel(label) }] });
  analyzeAgain();
}

export async function deleteEntries(entries: LibraryEntry[]): Promise<void> {
  await deleteFromLibrary(entries);
  analyzeAgain();
}

export interface ImportResult {
  message: string;
  failed: boolean;
}

/** A file that is refused does not stop the others. `mark` is for plain lists of hashes. */
export async function importIntoLibrary(files: PickedFile[], mark?: Mark): Promise<ImportResult[]> {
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
  if (results.some(({ failed }) => !failed)) analyzeAgain();
  return results;
}

export function exportLibrary(): void {
  saveFile('bytelens-library.json', libraryText(library.state.entries), 'application/json');
}
