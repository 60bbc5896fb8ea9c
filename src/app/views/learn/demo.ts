// The small model behind three steps of the papers' tour. It is trained once for all three.
import { proxy } from 'comlink';
import { messageOf } from '../../../common/errors.ts';
import type { LabProgress } from '../../../lab/result.ts';
import type { SaltingDemo } from '../../../lab/synthetic/salting-demo.ts';
import { networks, startLabWorker, type LabHandle } from '../../state/lab-worker.ts';
import { Store } from '../../state/store.ts';

export type Demo = Omit<SaltingDemo, 'mix'> & { worker: LabHandle };

/** `done` is the share of the training that is over. */
export const demoState = new Store<{ done?: number; demo?: Demo; problem?: string }>({});

let running: AbortController | undefined;

export async function startDemo(): Promise<void> {
  if (running) return;
  const { signal } = (running = new AbortController());
  const update: typeof demoState.update = (change) => signal.aborted || demoState.update(change);
  try {
    const worker = await startLabWorker(signal);
    const onProgress = proxy(({ done }: LabProgress) => update({ done }));
    const trained = await worker.call(async (api) => api.trainDemo(await networks(), onProgress));
    update({ demo: { worker, ...trained } });
  } catch (error) {
    update({ problem: messageOf(error) });
  }
}

export function endDemo(): void {
  running?.abort();
  running = undefined;
  demoState.set({});
}
