// Reads a file without the thread pool, which is several times faster for many small reads.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { ByteSource } from '../../src/bytes/byte-source.ts';

export async function withBlockingSource<T>(
  path: string,
  use: (source: ByteSource) => Promise<T>,
): Promise<T> {
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  async function read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
    if (bytes.length > 0) readSync(file, bytes, 0, bytes.length, offset);
    return bytes;
  }
  return use({ size, read }).finally(() => closeSync(file));
}
