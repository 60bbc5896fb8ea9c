import { constants } from 'node:fs';
import { open, readdir, stat, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { CHANGED_WHILE_READING, type ByteSource } from '../bytes/byte-source.ts';
import { InputError } from '../common/errors.ts';

/** Rethrows a failed system call in the system's own words. */
export function unreadable(error: NodeJS.ErrnoException): never {
  const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  throw cause ? new InputError(`It could not be read: ${cause}.`) : error;
}

async function handleSource(handle: FileHandle): Promise<ByteSource> {
  const before = await handle.stat();
  if (!before.isFile()) throw new InputError('It is not a regular file.');
  return {
    size: before.size,
    async read(offset, length) {
      const bytes = new Uint8Array(Math.max(0, Math.min(length, before.size - offset)));
      const { bytesRead } = await handle.read(bytes, 0, bytes.length, offset).catch(unreadable);
      const { size, mtimeMs } = await handle.stat();
      if (bytesRead < bytes.length || size !== before.size || mtimeMs !== before.mtimeMs) {
        throw new InputError(CHANGED_WHILE_READING);
      }
      return bytes;
    },
  };
}

export async function withFileSource<T>(
  path: string,
  use: (source: ByteSource) => Promise<T>,
): Promise<T> {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(unreadable);
  try {
    return await use(await handleSource(handle));
  } finally {
    await handle.close();
  }
}

/**
 * The files in and below `paths`, by name. Links to folders are followed only where named.
 * A path that cannot be listed is yielded too, so that opening it reports the cause.
 */
export async function* walkFiles(paths: string[]): AsyncGenerator<string> {
  for (const path of paths) {
    const entries = await readdir(path, { withFileTypes: true }).catch(() => null);
    if (!entries) yield path;
    for (const entry of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
      const child = join(path, entry.name);
      const target = entry.isSymbolicLink() ? await stat(child).catch(() => null) : null;
      if (!target?.isDirectory()) yield* walkFiles([child]);
    }
  }
}
