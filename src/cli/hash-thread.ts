// The thread that makes a large file's fuzzy hashes. It reads through the thread that scans the file.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import type { ByteSource } from '../bytes/byte-source.ts';
import { fuzzyHashesOf, type FuzzyHashes } from '../features/hashes.ts';

const hashThread = (size: number, read: ByteSource['read']): Promise<FuzzyHashes> =>
  fuzzyHashesOf({ size, read: (offset, length) => read(offset, length) });

export type HashThread = typeof hashThread;
expose(hashThread, workerData.port);
