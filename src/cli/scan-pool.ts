// Shares files out among scanners. This thread is the first; others start once there is a queue.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import { expose, type Endpoint } from 'comlink';
import { WorkerEnded } from '../common/worker-calls.ts';
import type { ScanThread, ThreadSetup } from './scan-thread.ts';
import type { ScanOptions, Scanner, SharedChecks } from './scanner.ts';
import { ThreadHandle } from './thread-handle.ts';

/** Each may hold an unpacked file of hundreds of megabytes. */
const MAX_SCANNERS = 8;

export class ScanPool {
  private readonly idle: Scanner[];
  private readonly waiting: ((scanner: Scanner) => void)[] = [];
  private readonly threads: ThreadHandle<ScanThread>[] = [];
  private isEnded = false;

  constructor(
    own: Scanner,
    private readonly options: ScanOptions,
    private readonly shared: SharedChecks,
  ) {
    this.idle = [own];
  }

  readonly scan: Scanner = async (file) => {
    const scanner = await this.take();
    try {
      const scanned = await scanner(file);
      // A small file is scanned without a pause, and the other threads' messages must get their turn.
      await setImmediate();
      this.release(scanner);
      return scanned;
    } catch (error) {
      // A thread that has died is not used again, and another scanner takes its file.
      if (error instanceof WorkerEnded && !this.isEnded) return this.scan(file);
      this.release(scanner);
      throw error;
    }
  };

  end(): void {
    this.isEnded = true;
    this.waiting.length = 0;
    for (const thread of this.threads) thread.end();
  }

  private take(): Scanner | Promise<Scanner> {
    const scanner = this.idle.pop();
    if (scanner) return scanner;
    if (this.threads.length + 1 < Math.min(MAX_SCANNERS, availableParallelism())) this.addThread();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private release(scanner: Scanner): void {
    const next = this.waiting.shift();
    if (next) next(scanner);
    else this.idle.push(scanner);
  }

  private addThread(): void {
    const { port1, port2 } = new MessageChannel();
    const setup: Omit<ThreadSetup, 'port'> = {
      options: this.options,
      sharedNames: Object.keys(this.shared) as ThreadSetup['sharedNames'],
      sharedPort: port2,
    };
    const thread = new ThreadHandle<ScanThread>('scan-thread', setup, [port2]);
    this.threads.push(thread);
    expose(this.shared, port1 as unknown as Endpoint);
    // It gets no file until it has started, so that a short scan never waits for it. If it cannot
    // start, the other scanners do its share.
    thread
      .call((api) => api.ready())
      .then(
        () => this.release((file) => thread.call((api) => api.scan(file))),
        () => undefined,
      );
  }
}
