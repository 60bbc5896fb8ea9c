// The Lab's open data, current task and last result. A failure keeps the data and the result.
import type { LabContents, LabOutcome } from '../../../workers/lab.ts';
import { messageOf } from '../../common/errors.ts';
import type { LabProgress, OnProgress } from '../../lab/result.ts';
import { LabSession, type LabTask } from './lab-session.ts';
import { Store } from './store.ts';

/** Reading data, or running an experiment on it. */
export type Step = 'read' | 'run';

interface LabData {
  id: number;
  name: string;
  contents: LabContents;
  session: LabSession;
}

export interface ShownOutcome extends LabOutcome {
  id: number;
  dataName: string;
  /** Other data has been read since, or another run has begun. */
  earlier: boolean;
}

interface LabState {
  data: LabData | null;
  /** What `progress` and `notice` are about, which decides where the page shows them. */
  step: Step;
  progress: (LabProgress & { secondsLeft: number | null }) | null;
  /** Why the step ended early. A new object each time, so that a repeated refusal shows again. */
  notice: { text: string } | null;
  outcome: ShownOutcome | null;
  /** The outcome's model has been neither saved nor exported. */
  unsaved: boolean;
}

/** A time estimate is too unstable until this share of the job is done. */
const LEAST_SHARE_TO_ESTIMATE = 0.02;
const FIRST_STAGES = { read: 'Reading the data', run: 'Starting' };
const CANCELLED = {
  read: 'Cancelled. That data was not opened.',
  run: 'Cancelled. That run gave no results.',
};

export const lab = new Store<LabState>({
  data: null,
  step: 'read',
  progress: null,
  notice: null,
  outcome: null,
  unsaved: false,
});

let lastId = 0;
/** Ends the work in progress, and says why. Null when there is none. */
let stopWork: ((why: string) => void) | null = null;

async function runStep(
  step: Step,
  session: LabSession,
  job: (onProgress: OnProgress) => Promise<Partial<LabState>>,
): Promise<void> {
  const stop = (text: string): void => {
    stopWork = null;
    session.endWorker();
    lab.update({ step, progress: null, notice: { text } });
  };
  const start = performance.now();
  const onProgress: OnProgress = (progress) => {
    if (stopWork !== stop) return;
    const { done, curve = lab.state.progress?.curve } = progress;
    const seconds = (performance.now() - start) / 1000;
    const secondsLeft = done < LEAST_SHARE_TO_ESTIMATE ? null : (seconds * (1 - done)) / done;
    lab.update({ progress: { ...progress, curve, secondsLeft } });
  };
  stopWork = stop;
  lab.update({ step, notice: null });
  onProgress({ stage: FIRST_STAGES[step], done: 0 });
  try {
    const change = await job(onProgress);
    if (stopWork !== stop) return;
    stopWork = null;
    lab.update({ ...change, progress: null, notice: null });
  } catch (error) {
    if (stopWork === stop) stop(messageOf(error));
  }
}

function earlierOutcome(): ShownOutcome | null {
  return lab.state.outcome && { ...lab.state.outcome, earlier: true };
}

export function cancelLab(): void {
  stopWork?.(CANCELLED[lab.state.step]);
}

export function refuseData(text: string): void {
  lab.update({ notice: { text }, step: stopWork ? lab.state.step : 'read' });
}

/** The new data gets a worker of its own, so what is open stays until the new has been read. */
export async function openData(name: string, read: LabTask<LabContents>): Promise<void> {
  if (stopWork)
    return refuseData('The Lab is busy. Cancel the current task before you open other data.');
  const [before, session] = [lab.state.data, new LabSession(read)];
  await runStep('read', session, async (onProgress) => {
    const { contents } = await session.open(onProgress);
    return { data: { id: ++lastId, name, contents, session }, outcome: earlierOutcome() };
  });
  if (lab.state.data !== before) before?.session.endWorker();
}

/** Makes a quick call to the worker that holds the open data. */
export function askLab<T>(task: LabTask<T>): Promise<T> {
  return lab.state.data!.session.ask(task, () => undefined);
}

/** The last result stays, with its model, until this run has finished. */
export function runLab(task: LabTask<LabOutcome>): Promise<void> {
  const { name, session } = lab.state.data!;
  lab.update({ outcome: earlierOutcome() });
  return runStep('run', session, async (onProgress) => {
    const outcome = await session.ask(task, onProgress);
    return {
      outcome: { ...outcome, id: ++lastId, dataName: name, earlier: false },
      unsaved: Boolean(outcome.model && !outcome.whyUnusable),
    };
  });
}

addEventListener('beforeunload', (event) => {
  if (lab.state.progress || lab.state.unsaved) event.preventDefault();
});
