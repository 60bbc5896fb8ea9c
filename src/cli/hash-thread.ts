// The thread that hashes a large file, which it reads through the thread that scans it.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Hashes } from '../features/hashes.ts';
import { nativeHashesOf } from './native-hashes.ts';

const hashThread = (size: number, read: ByteSource['read']): Promise<Hashes> =>
  nativeHashesOf({ size, read: (offset, length) => read(offset, length) });

export type HashThread = typeof hashThread;
expose(hashThread, workerData as MessagePort);
