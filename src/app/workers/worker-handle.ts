// Starts, calls and ends one worker.
import { wrap, type Remote } from 'comlink';
import { WORKER_DIED, WorkerCalls } from '../../common/worker-calls.ts';

/**
 * A worker whose calls fail, instead of hanging, when it ends. It is made from a blob, because only
 * then does it inherit the page's Content-Security-Policy, and because starting it needs no request.
 */
export class WorkerHandle<Api> {
  private readonly url: string;
  private readonly worker: Worker;
  private readonly api: Remote<Api>;
  private readonly calls = new WorkerCalls();

  constructor(script: Blob, name: string) {
    this.url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    this.worker = new Worker(this.url, { name });
    this.api = wrap<Api>(this.worker);
    this.worker.onerror = this.worker.onmessageerror = () => this.end(WORKER_DIED);
  }

  get ended(): boolean {
    return this.calls.ended;
  }

  /** With `seconds`, a worker that takes longer is ended. */
  call<T>(use: (api: Remote<Api>) => Promise<T>, seconds?: number): Promise<T> {
    const timer = seconds && setTimeout(() => this.end(WORKER_DIED), seconds * 1000);
    return this.calls.make(() => use(this.api)).finally(() => clearTimeout(timer));
  }

  end(why = 'The work was cancelled.'): void {
    this.worker.terminate();
    URL.revokeObjectURL(this.url);
    this.calls.end(why);
  }
}
