// Turns the browser's picker and dropped folders into a list of files.
import type { PickedFile } from '../../bytes/entry.ts';
import { formatCount } from '../../common/format.ts';

export const MAX_PICKED_FILES = 100_000;
export const TOO_MANY_FILES = `Bytelens can check at most ${formatCount(MAX_PICKED_FILES)} files at a time.`;

export function picked(files: Iterable<File>): PickedFile[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Opens the browser's dialog. If the user cancels, `onPick` is not called. */
export function pickFiles(kind: 'files' | 'folder', onPick: (files: PickedFile[]) => void): void {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: true, webkitdirectory: kind === 'folder' });
  input.onchange = () => onPick(picked(input.files ?? []));
  input.click();
}

async function collect(entry: FileSystemEntry, files: PickedFile[]): Promise<void> {
  if (entry.isDirectory) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // `readEntries` returns one batch per call.
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((...settle) => reader.readEntries(...settle));
    for (let some = await next(); some.length > 0; some = await next()) {
      await Promise.all(some.map((child) => collect(child, files)));
    }
    return;
  }
  if (files.length >= MAX_PICKED_FILES) throw new Error(TOO_MANY_FILES);
  const file = await new Promise<File>((...settle) =>
    (entry as FileSystemFileEntry).file(...settle),
  );
  files.push({ path: entry.fullPath.slice(1), file });
}

/** The dropped files, and all those below dropped folders. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (!entries.some(({ isDirectory }) => isDirectory)) return picked(files);
  const found: PickedFile[] = [];
  for (const entry of entries) await collect(entry, found);
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}
