// Bytes that are read on demand, from memory, a blob or a part of another source.
import { InputError } from '../common/errors.ts';
import { MIB } from '../common/sizes.ts';

export interface ByteSource {
  readonly size: number;
  /** Returns fewer than `length` bytes only at the end of the source. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

export interface ByteRange {
  offset: number;
  size: number;
}

const CHUNK_BYTES = 4 * MIB;

export const CHANGED_WHILE_READING =
  'The file changed while it was being read. Wait until it has finished downloading or saving, then try again.';

export function memorySource({ buffer, byteOffset, length: size }: Uint8Array): ByteSource {
  // A plain array, as a subclass such as Node's Buffer is slow to cut into small pieces.
  const bytes = new Uint8Array(buffer, byteOffset, size);
  return {
    size,
    read: async (offset, length) => bytes.subarray(offset, offset + length),
  };
}

export function blobSource(blob: Blob): ByteSource {
  return {
    size: blob.size,
    async read(offset, length) {
      const slice = blob.slice(offset, offset + length);
      // Browsers use the same errors for a file that is locked and for one that has changed.
      const buffer = await slice.arrayBuffer().catch(() => {
        throw new InputError(
          'The file could not be read: it changed, moved or was locked after you chose it. If it is still downloading, wait and choose it again.',
        );
      });
      if (buffer.byteLength !== slice.size) throw new InputError(CHANGED_WHILE_READING);
      return new Uint8Array(buffer);
    },
  };
}

/** Reads one chunk ahead, so that the disk works while the last chunk is being counted. */
export async function* chunksOf(
  source: ByteSource,
  chunkBytes = CHUNK_BYTES,
): AsyncGenerator<Uint8Array> {
  let next = source.read(0, chunkBytes);
  try {
    for (let offset = 0; offset < source.size; offset += chunkBytes) {
      const chunk = await next;
      if (offset + chunkBytes < source.size) next = source.read(offset + chunkBytes, chunkBytes);
      // A failure is thrown in its turn, above, and must not count as unhandled before then.
      next.catch(() => undefined);
      yield chunk;
    }
  } finally {
    // A consumer that leaves early may close the file, so wait for the pending read first.
    await next.catch(() => undefined);
  }
}

/** A stretch of a source as a source of its own, with no copy. */
export function sliceOf(source: ByteSource, range: ByteRange): ByteSource {
  const size = Math.max(0, Math.min(range.size, source.size - range.offset));
  return {
    size,
    read: async (offset, length) =>
      offset < size
        ? source.read(range.offset + offset, Math.min(length, size - offset))
        : new Uint8Array(),
  };
}

export const endOf = ({ offset, size }: ByteRange): number => offset + size;
