// An additional scanner thread.
import { workerData } from 'node:worker_threads';
import { expose, wrap, type Endpoint } from 'comlink';
import { startScanner, type ScanOptions, type SharedChecks } from './scanner.ts';

export interface ThreadSetup {
  options: ScanOptions;
  /** The names of the shared checks that are in use, and the port for calling them. */
  sharedNames: (keyof SharedChecks)[];
  sharedPort: unknown;
  port: unknown;
}

const { options, sharedNames, sharedPort, port } = workerData as ThreadSetup;
const remote = wrap<Required<SharedChecks>>(sharedPort as Endpoint);
const scanner = startScanner(
  options,
  Object.fromEntries(sharedNames.map((name) => [name, remote[name]])),
);

const thread = {
  ready: async (): Promise<void> => void (await scanner),
  scan: async (...args: Parameters<Awaited<typeof scanner>>) => (await scanner)(...args),
};

export type ScanThread = typeof thread;
expose(thread, port as Endpoint);
