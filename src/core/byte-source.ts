import { InputError } from './errors.ts';

export interface ByteSource {
  readonly size: number;
  /** Returns fewer than `length` bytes only at the end of the source. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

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
