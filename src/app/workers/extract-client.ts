import type { Remote } from 'comlink';
import type { ExtractWorker } from '../../../workers/extract.ts';
import { downloads } from '../browser/downloads.ts';
import { WorkerHandle } from './worker-handle.ts';

let idle: WorkerHandle<ExtractWorker> | null = null;

async function takeWorker(): Promise<WorkerHandle<ExtractWorker>> {
  const { extractScript } = await downloads.essentials;
  const worker =
    idle && !idle.ended ? idle : new WorkerHandle<ExtractWorker>(extractScript, 'extract');
  idle = null;
  return worker;
}

function keepWorker(worker: WorkerHandle<ExtractWorker>): void {
  idle?.end();
  idle = worker;
}

/** Has a worker waiting, so that a drop does not pay for its start. */
export function warmExtractWorker(): void {
  takeWorker().then(keepWorker, () => undefined);
}

/** Files are posted as blobs, never as bytes. Aborting ends the worker, wherever it is. */
export async function inExtractWorker<T>(
  use: (api: Remote<ExtractWorker>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = await takeWorker();
  const end = (): void => worker.end();
  signal?.addEventListener('abort', end);
  try {
    signal?.throwIfAborted();
    return await worker.call(use);
  } finally {
    signal?.removeEventListener('abort', end);
    if (worker.ended) warmExtractWorker();
    else keepWorker(worker);
  }
}
