import { proxy, type Remote } from 'comlink';
import type { LabWorker, Outcome } from '../../../workers/lab.ts';
import { messageOf } from '../../common/errors.ts';
import type { Survey } from '../../lab/datasets/survey.ts';
import type { HeaderSummary } from '../../lab/headers/summary.ts';
import type { LabProgress, OnProgress } from '../../lab/result.ts';
import { Store } from './store.ts';
import { startLabWorker, type LabHandle } from './lab-worker.ts';

type Api = Remote<LabWorker>;
type Task<T> = (api: Api, onProgress: OnProgress) => Promise<T>;
export type Contents = { table: HeaderSummary } | { samples: Survey };

interface LabState {
  data: { id: number; name: string; contents: Contents } | null;
  /** Set while data is being read or a run is under way. */
  progress: (LabProgress & { secondsLeft: number | null }) | null;
  outcome: (Outcome & { id: number; of: LabState['data'] }) | null;
  /** The outcome's model has been neither saved nor exported. */
  unsaved: boolean;
  problem: string | null;
}

/** An estimate from less than this share of a job would jump about. */
const LEAST_SHARE_TO_ESTIMATE = 0.02;

export const lab = new Store<LabState>({
  data: null,
  progress: null,
  outcome: null,
  unsaved: false,
  problem: null,
});

let lastId = 0;
let controller = new AbortController();
/** Reads the data into a worker. Cancelling ends the worker, so the next use reads it again. */
let read: Task<Contents>;
let session: Promise<{ worker: LabHandle; contents: Contents }> | null = null;

function progressReporter(signal: AbortSignal): OnProgress {
  const start = performance.now();
  return proxy((progress: LabProgress) => {
    if (signal.aborted || !lab.state.progress) return;
    const { done, curve = lab.state.progress.curve } = progress;
    const seconds = (performance.now() - start) / 1000;
    const secondsLeft = done < LEAST_SHARE_TO_ESTIMATE ? null : (seconds * (1 - done)) / done;
    lab.update({ progress: { ...progress, curve, secondsLeft } });
  });
}

function openSession(): NonNullable<typeof session> {
  const { signal } = controller;
  return (session ??= startLabWorker(signal).then(async (worker) => ({
    worker,
    contents: await worker.call((api) => read(api, progressReporter(signal))),
  })));
}

export function cancelLab(): void {
  controller.abort();
  controller = new AbortController();
  session = null;
  lab.update({ progress: null });
}

/** Runs in the worker that holds the data. */
export async function askLab<T>(task: Task<T>): Promise<T> {
  const { signal } = controller;
  let { worker } = await openSession();
  if (worker.ended && !signal.aborted) {
    // It died while idle. A new one reads the data again.
    session = null;
    ({ worker } = await openSession());
  }
  return worker.call((api) => task(api, progressReporter(signal)));
}

async function work(stage: string, job: () => Promise<Partial<LabState>>): Promise<void> {
  const { signal } = controller;
  lab.update({ progress: { stage, done: 0, secondsLeft: null }, problem: null });
  try {
    const change = await job();
    if (!signal.aborted) lab.update({ ...change, progress: null });
  } catch (error) {
    if (signal.aborted) return;
    // The worker may have died, so the next attempt gets a new one.
    cancelLab();
    lab.update({ problem: messageOf(error) });
  }
}

/** The last result stays, with its model, until a new run has finished. */
export function openData(name: string, task: Task<Contents>): Promise<void> {
  cancelLab();
  read = task;
  lab.update({ data: null });
  return work('Reading the data', async () => ({
    data: { id: ++lastId, name, contents: (await openSession()).contents },
  }));
}

export function runLab(task: Task<Outcome>): Promise<void> {
  const of = lab.state.data;
  return work('Starting', async () => {
    const outcome = await askLab(task);
    return { outcome: { ...outcome, id: ++lastId, of }, unsaved: Boolean(outcome.model) };
  });
}

addEventListener('beforeunload', (event) => {
  if (lab.state.progress || lab.state.unsaved) event.preventDefault();
});
