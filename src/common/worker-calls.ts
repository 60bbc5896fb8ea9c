// Calls to a worker or a thread. They fail, and never hang, when it dies or stops answering.

/** The worker is gone. Its message is written for the user. */
export class WorkerEnded extends Error {}

export const WORKER_DIED = 'A background worker stopped unexpectedly.';

export class WorkerCalls {
  private readonly pending = new Set<(error: Error) => void>();
  private endedBy: WorkerEnded | null = null;

  get ended(): boolean {
    return this.endedBy !== null;
  }

  make<T>(call: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.endedBy) throw this.endedBy;
      this.pending.add(reject);
      call()
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  /** Fails the calls that are under way, and all later ones. */
  end(why: string): void {
    const error = (this.endedBy ??= new WorkerEnded(why));
    this.pending.forEach((reject) => reject(error));
  }
}

/** Notices a worker that has gone silent. A wait for someone else is not counted against it. */
export class Watchdog {
  private timer?: ReturnType<typeof setTimeout>;
  private waits = 0;
  private isStopped = false;

  constructor(
    private readonly seconds: number,
    private readonly onSilence: () => void,
  ) {
    this.restart();
  }

  /** The worker has shown that it is at work. */
  restart(): void {
    clearTimeout(this.timer);
    if (this.waits > 0 || this.isStopped) return;
    this.timer = setTimeout(this.onSilence, this.seconds * 1000);
  }

  /** The worker waits for this work, which must have a time limit of its own. */
  async pauseFor<T>(work: () => T): Promise<Awaited<T>> {
    this.waits++;
    this.restart();
    try {
      return await work();
    } finally {
      this.waits--;
      this.restart();
    }
  }

  stop(): void {
    this.isStopped = true;
    this.restart();
  }
}
