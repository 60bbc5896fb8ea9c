// A pool of extract workers, of which one is always waiting.
import type { Remote } from 'comlink';
import type { ExtractWorker } from '../../../workers/extract.ts';
import { downloads } from '../browser/downloads.ts';
import { WorkerHandle } from './worker-handle.ts';

/** Each may hold an unpacked file of hundreds of megabytes. */
export const POOL_SIZE = Math.min(4, navigator.hardwareConcurrency || 2);
const SPARE_MS = 1000;

let idle: WorkerHandle<ExtractWorker>[] = [];
let trimming: ReturnType<typeof setTimeout> | undefined;

async function takeWorker(): Promise<WorkerHandle<ExtractWorker>> {
  const { extractScript, unpacker, qrEngine } = await downloads.essentials;
  idle = idle.filter(({ ended }) => !ended);
  if (idle.length > 0) return idle.pop()!;
  const worker = new WorkerHandle<ExtractWorker>(extractScript, 'extract');
  // If the worker fails to start, the next call reports the error.
  worker.call((api) => api.start(unpacker, qrEngine)).catch(() => undefined);
  return worker;
}

function keepWorker(worker: WorkerHandle<ExtractWorker>): void {
  idle.push(worker);
  clearTimeout(trimming);
  trimming = setTimeout(() => idle.splice(1).forEach((spare) => spare.end()), SPARE_MS);
}

/** Starts a worker in advance, so that a dropped file does not wait for one. */
export function warmExtractWorker(): void {
  takeWorker().then(keepWorker, () => undefined);
}

/** Files are posted as blobs, never as bytes. Aborting ends the worker, wherever it is. */
export async function inExtractWorker<T>(
  work: (api: Remote<ExtractWorker>, worker: WorkerHandle<ExtractWorker>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = await takeWorker();
  const end = (): void => worker.end();
  signal?.addEventListener('abort', end);
  try {
    signal?.throwIfAborted();
    return await worker.call((api) => work(api, worker));
  } finally {
    signal?.removeEventListener('abort', end);
    if (worker.ended) warmExtractWorker();
    else keepWorker(worker);
  }
}
