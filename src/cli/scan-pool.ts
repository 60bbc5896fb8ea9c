// Shares files out among scanners. This thread is the first; others start once there is a queue.
import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { expose, wrap, type Endpoint } from 'comlink';
import { BUNDLE_FOLDER } from './paths.ts';
import type { ScanThread, ThreadSetup } from './scan-thread.ts';
import type { ScanOptions, Scanner, SharedChecks } from './scanner.ts';

/** Each may hold an unpacked file of hundreds of megabytes. */
const MAX_SCANNERS = 8;

export class ScanPool {
  private readonly idle: Scanner[];
  private readonly waiting: ((scanner: Scanner) => void)[] = [];
  private readonly threads: Worker[] = [];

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
      return await scanner(file);
    } finally {
      this.release(scanner);
    }
  };

  end(): void {
    this.waiting.length = 0;
    for (const thread of this.threads) void thread.terminate();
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
    const [calls, checks] = [new MessageChannel(), new MessageChannel()];
    const workerData: ThreadSetup = {
      options: this.options,
      sharedNames: Object.keys(this.shared) as ThreadSetup['sharedNames'],
      sharedPort: checks.port2,
      port: calls.port2,
    };
    const transferList = [calls.port2, checks.port2];
    this.threads.push(new Worker(`${BUNDLE_FOLDER}/scan-thread.js`, { workerData, transferList }));
    expose(this.shared, checks.port1 as unknown as Endpoint);
    const thread = wrap<ScanThread>(calls.port1 as unknown as Endpoint);
    // It gets no file until it has started, so that a short scan never waits for it.
    void thread.ready().then(() => this.release((file) => thread.scan(file)));
  }
}
