// Starts, calls and ends one worker.
import { wrap, type Remote } from 'comlink';

export class WorkerEnded extends Error {}

/**
 * A worker whose calls fail, instead of hanging, when it ends. It is made from a blob, because only
 * then does it inherit the page's Content-Security-Policy, and because starting it needs no request.
 */
export class WorkerHandle<Api> {
  private readonly url: string;
  private readonly worker: Worker;
  private readonly api: Remote<Api>;
  private readonly pending = new Set<(error: Error) => void>();
  private endedBy: WorkerEnded | null = null;

  constructor(script: Blob, name: string) {
    this.url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    this.worker = new Worker(this.url, { name });
    this.api = wrap<Api>(this.worker);
    this.worker.onerror = () => this.end('A background worker stopped unexpectedly.');
  }

  get ended(): boolean {
    return this.endedBy !== null;
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.endedBy) throw this.endedBy;
      this.pending.add(reject);
      use(this.api)
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  end(why = 'The work was cancelled.'): void {
    const error = (this.endedBy ??= new WorkerEnded(why));
    this.worker.terminate();
    URL.revokeObjectURL(this.url);
    this.pending.forEach((reject) => reject(error));
  }
}
