import { proxy } from 'comlink';
import type { InferSetup, InferWorker } from '../../../workers/infer.ts';
import type { BackendStatus } from '../../models/runtime.ts';
import { WorkerEnded, WorkerHandle } from './worker-handle.ts';

export interface InferLaunch extends InferSetup {
  script: Blob;
}

/** One model in a worker of its own, so that the verdict never queues behind the image networks. */
export class InferClient<Input, Output> {
  private worker!: Promise<WorkerHandle<InferWorker>>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly prepare: () => Promise<InferLaunch>,
    private readonly onStatus: (status: BackendStatus) => void,
  ) {}

  /** Starts afresh. Calls under way move to the new worker. */
  restart(): void {
    const previous = this.worker as typeof this.worker | undefined;
    this.worker = this.launch();
    // A failure to start is reported by the calls that need the worker.
    this.worker.catch(() => undefined);
    previous?.then((handle) => handle.end()).catch(() => undefined);
  }

  /** Calls wait here and not in the worker, so that a cancelled one is never sent. */
  predict(input: Input, signal: AbortSignal): Promise<Output> {
    const result = this.queue.then(() => this.send(input, signal, true));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async send(input: Input, signal: AbortSignal, mayRevive: boolean): Promise<Output> {
    const worker = this.worker;
    try {
      const handle = await worker;
      signal.throwIfAborted();
      return (await handle.call((api) => api.predict(input))) as Output;
    } catch (error) {
      if (worker !== this.worker) return this.send(input, signal, mayRevive);
      if (!(error instanceof WorkerEnded && mayRevive)) throw error;
      this.restart();
      return this.send(input, signal, false);
    }
  }

  private async launch(): Promise<WorkerHandle<InferWorker>> {
    const { script, ...setup } = await this.prepare();
    const handle = new WorkerHandle<InferWorker>(script, setup.model);
    // If warming fails, the first prediction tries again and gives the reason.
    handle.call((api) => api.start(setup, proxy(this.onStatus))).catch(() => undefined);
    return handle;
  }
}
