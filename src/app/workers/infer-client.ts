// The page's side of a model's worker.
import { proxy } from 'comlink';
import pLimit from 'p-limit';
import type { InferSetup, InferWorker } from '../../../workers/infer.ts';
import { WorkerEnded } from '../../common/worker-calls.ts';
import type { BackendStatus } from '../../ml/runtime.ts';
import { WorkerHandle } from './worker-handle.ts';

/** Four image networks take under a minute even on a software GPU. */
const PREDICT_SECONDS = 300;

export interface InferLaunch extends InferSetup {
  script: Blob;
  name: string;
}

/** One model in a worker of its own, so that the verdict never queues behind the image networks. */
export class InferClient<Input, Output> {
  private worker: Promise<WorkerHandle<InferWorker>> | null = null;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly prepare: () => Promise<InferLaunch>,
    private readonly onStatus: (status: BackendStatus) => void,
  ) {}

  /** Calls under way move to a new worker, which the next call starts. */
  stop(): void {
    this.worker?.then((handle) => handle.end()).catch(() => undefined);
    this.worker = null;
  }

  restart(): void {
    this.stop();
    this.worker = this.launch();
    // A failure to start is reported by the calls that need the worker.
    this.worker.catch(() => undefined);
  }

  /** The old worker goes on answering until the new one is warm. */
  async replace(): Promise<void> {
    const old = this.worker;
    let warming: Promise<unknown> | undefined;
    const next = await this.launch((started) => (warming = started));
    await warming;
    await this.inTurn(() => {
      if (!old || this.worker !== old) return next.end();
      this.stop();
      this.worker = Promise.resolve(next);
    });
  }

  /** Calls wait here and not in the worker, so that a cancelled one is never sent. */
  predict(input: Input, signal: AbortSignal): Promise<Output> {
    return this.inTurn(() => this.send(input, signal, true));
  }

  private async send(input: Input, signal: AbortSignal, mayRevive: boolean): Promise<Output> {
    const worker = (this.worker ??= this.launch());
    try {
      const handle = await worker;
      signal.throwIfAborted();
      return (await handle.call((api) => api.predict(input), PREDICT_SECONDS)) as Output;
    } catch (error) {
      if (worker !== this.worker) return this.send(input, signal, mayRevive);
      if (!(error instanceof WorkerEnded && mayRevive)) throw error;
      this.stop();
      return this.send(input, signal, false);
    }
  }

  private async launch(
    onStart?: (warming: Promise<unknown>) => void,
  ): Promise<WorkerHandle<InferWorker>> {
    const { script, name, ...setup } = await this.prepare();
    const handle = new WorkerHandle<InferWorker>(script, name);
    // If warming fails, the first prediction tries again and gives the reason.
    const warming = handle
      .call((api) => api.start(setup, proxy(this.onStatus)))
      .catch(() => undefined);
    onStart?.(warming);
    return handle;
  }
}
