// The files of a folder or a zip on disk, each opened in its turn.
import { statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { memorySource } from '../bytes/byte-source.ts';
import { zipEntries } from '../formats/archive/zip.ts';
import type { Entry } from '../bytes/entry.ts';
import { InputError, naming } from '../common/errors.ts';
import { unreadable, walkDisk, withFileSource, type DiskFile } from './disk.ts';

function sizeOf(file: string | Buffer): number {
  try {
    return statSync(file).size;
  } catch {
    // The error is reported when the file is opened.
    return 0;
  }
}

export function diskEntry(file: string | Buffer): Entry {
  return { path: String(file), size: sizeOf(file), open: (use) => withFileSource(file, use) };
}

export function entryAt({ location, refusal, bytes }: DiskFile): Entry {
  if (bytes)
    return { path: String(location), size: bytes.length, open: (use) => use(memorySource(bytes)) };
  if (!refusal) return diskEntry(location);
  return { path: String(location), size: 0, open: () => Promise.reject(new InputError(refusal)) };
}

/** The files in and below `paths`, each under the path that leads to it. */
export async function* walkEntries(paths: string[]): AsyncGenerator<Entry> {
  for (const path of paths) for await (const file of walkDisk(path)) yield entryAt(file);
}

async function listFolderOrZip(path: string): Promise<Entry[]> {
  const found = await stat(path).catch(unreadable);
  if (!found.isDirectory()) {
    const read = (offset: number, length: number): Promise<Uint8Array> =>
      withFileSource(path, (source) => source.read(offset, length));
    return zipEntries({ size: found.size, read });
  }
  const entries: Entry[] = [];
  for await (const entry of walkEntries([path])) {
    entries.push({ ...entry, path: relative(path, entry.path).replaceAll(sep, '/') });
  }
  return entries;
}

/** The files of a folder or a zip, by their paths inside it. */
export function entriesAt(path: string): Promise<Entry[]> {
  return listFolderOrZip(path).catch(naming(path));
}
