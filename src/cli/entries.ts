import { stat } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { zipEntries } from '../formats/archive/zip.ts';
import type { Entry } from '../bytes/entry.ts';
import { naming } from '../common/errors.ts';
import { unreadable, walkFiles, withFileSource } from './disk.ts';

export async function diskEntry(file: string, path = file): Promise<Entry> {
  // If the file cannot be found, opening it says why.
  const size = (await stat(file).catch(() => null))?.size ?? 0;
  return { path, size, open: (use) => withFileSource(file, use) };
}

async function listEntries(path: string): Promise<Entry[]> {
  const found = await stat(path).catch(unreadable);
  if (!found.isDirectory()) {
    const read = (offset: number, length: number): Promise<Uint8Array> =>
      withFileSource(path, (source) => source.read(offset, length));
    return zipEntries({ size: found.size, read });
  }
  const entries: Entry[] = [];
  for await (const file of walkFiles([path])) {
    entries.push(await diskEntry(file, relative(path, file).replaceAll(sep, '/')));
  }
  return entries;
}

/** The files of a folder or a zip, by their paths inside it. */
export function entriesAt(path: string): Promise<Entry[]> {
  return listEntries(path).catch(naming(path));
}
