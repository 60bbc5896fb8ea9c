// Makes a large file's fuzzy hashes in a thread of their own, beside the rest of its scan.
import { MessageChannel, Worker } from 'node:worker_threads';
import { proxy, transfer, wrap, type Endpoint } from 'comlink';
import type { ByteSource } from '../bytes/byte-source.ts';
import { WORTH_A_THREAD_BYTES, type Hashes } from '../features/hashes.ts';
import type { HashThread } from './hash-thread.ts';
import { nativeHashesOf } from './native-hashes.ts';
import { BUNDLE_FOLDER } from './paths.ts';

export async function hashesBeside(source: ByteSource): Promise<Hashes> {
  if (source.size < WORTH_A_THREAD_BYTES) return nativeHashesOf(source);
  const { port1, port2 } = new MessageChannel();
  const thread = new Worker(`${BUNDLE_FOLDER}/hash-thread.js`, {
    workerData: port2,
    transferList: [port2],
  });
  const fuzzyHashesOf = wrap<HashThread>(port1 as unknown as Endpoint);
  // Copied, since posting a part of a larger array would post all of that array.
  const read = async (offset: number, length: number): Promise<Uint8Array> => {
    const { buffer } = (await source.read(offset, length)).slice();
    return transfer(new Uint8Array(buffer), [buffer]);
  };
  try {
    return await nativeHashesOf(source, () => fuzzyHashesOf(source.size, proxy(read)));
  } finally {
    await thread.terminate();
  }
}
