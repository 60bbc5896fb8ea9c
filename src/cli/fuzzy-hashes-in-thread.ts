// Makes a large file's fuzzy hashes in a thread of their own, beside the rest of its scan.
import { proxy, transfer } from 'comlink';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { FuzzyHashes } from '../features/hashes.ts';
import type { HashThread } from './hash-thread.ts';
import { ThreadHandle } from './thread-handle.ts';

export async function fuzzyHashesInThread(source: ByteSource): Promise<FuzzyHashes> {
  const thread = new ThreadHandle<HashThread>('hash-thread');
  // Copied, since posting a part of a larger array would post all of that array.
  const read = async (offset: number, length: number): Promise<Uint8Array> => {
    const { buffer } = (await source.read(offset, length)).slice();
    return transfer(new Uint8Array(buffer), [buffer]);
  };
  try {
    return await thread.call((fuzzyHashesOf) => fuzzyHashesOf(source.size, proxy(read)));
  } finally {
    thread.end();
  }
}
