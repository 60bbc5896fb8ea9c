// Starts a worker for the Lab, with the files that it needs.
import type { Remote } from 'comlink';
import type { LabWorker, Networks } from '../../../workers/lab.ts';
import labUrl from '../../../workers/lab.ts?worker&url';
import { backends } from './models.ts';
import { WorkerHandle } from '../workers/worker-handle.ts';
import { downloads, fetchBlob } from '../browser/downloads.ts';

export type LabHandle = WorkerHandle<LabWorker>;

/** A new Lab worker, which ends when `signal` aborts. */
export async function startLabWorker(signal: AbortSignal): Promise<LabHandle> {
  const [script, { wasm }] = await Promise.all([fetchBlob(labUrl), downloads.essentials]);
  signal.throwIfAborted();
  const worker = new WorkerHandle<LabWorker>(script, 'lab');
  signal.addEventListener('abort', () => worker.end());
  await worker.call((api) => api.start(wasm));
  return worker;
}

/** For a short job that must not wait behind a run. */
export async function inLabWorker<T>(use: (api: Remote<LabWorker>) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  try {
    return await (await startLabWorker(controller.signal)).call(use);
  } finally {
    controller.abort();
  }
}

export async function networks(): Promise<Networks> {
  return { files: await downloads.networks, choice: backends.state.choice };
}
