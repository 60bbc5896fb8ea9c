// Holds rules to their time limits by ending their worker, and replaces a worker that has failed.
import pLimit from 'p-limit';
import { InputError } from '../../common/errors.ts';
import type { Compiled } from './engine.ts';
import { COMPILE_SECONDS, FILES_PER_WORKER, MATCH_SECONDS } from './limits.ts';
import type { RuleMatch } from './match.ts';

const ENDED = 'The rules are no longer in use.';
const FAILED_TWICE = 'The rule engine stopped unexpectedly, and did so again on a second try.';

/** A set of rules in a worker or thread of its own. */
export interface RuleWorker<Content, Match = RuleMatch> {
  compile(): Promise<Compiled>;
  match(content: Content, name: string): Promise<Match[]>;
  end(): void;
}

export class RuleRunner<Content, Match = RuleMatch> {
  private worker: RuleWorker<Content, Match> | null = null;
  private filesDone = 0;
  private ended = false;
  private interrupt?: (cause: string) => void;
  /** One call at a time, so that waiting does not count against a file's limit. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly startWorker: () => RuleWorker<Content, Match>,
    private readonly matchSeconds = MATCH_SECONDS,
  ) {}

  /** Call it first, if at all. Without it, the first file starts the worker. */
  compile(): Promise<Compiled> {
    return this.withRetry(() => this.within(COMPILE_SECONDS, (worker) => worker.compile()));
  }

  match(content: Content, name: string): Promise<Match[]> {
    return this.withRetry(async () => {
      if (this.filesDone++ === FILES_PER_WORKER) this.endWorker();
      if (!this.worker) await this.within(COMPILE_SECONDS, (worker) => worker.compile());
      return this.within(this.matchSeconds, (worker) => worker.match(content, name));
    });
  }

  /** Calls that are running or waiting fail. */
  end(): void {
    this.ended = true;
    this.interrupt?.(ENDED);
    this.endWorker();
  }

  /** A failure ends the worker, so the second try has a new one. A time-out would only recur. */
  private withRetry<T>(work: () => Promise<T>): Promise<T> {
    const unlessExpected = (next: () => Promise<T>) => (error: unknown) =>
      error instanceof InputError ? Promise.reject(error) : next();
    const giveUp = (): Promise<never> => Promise.reject(new InputError(FAILED_TWICE));
    return this.inTurn(() => work().catch(unlessExpected(work)).catch(unlessExpected(giveUp)));
  }

  private endWorker(): void {
    this.filesDone = 0;
    this.worker?.end();
    this.worker = null;
  }

  private async within<T>(
    seconds: number,
    work: (worker: RuleWorker<Content, Match>) => Promise<T>,
  ): Promise<T> {
    if (this.ended) throw new InputError(ENDED);
    const interrupted = new Promise<never>((_, reject) => {
      this.interrupt = (cause) => reject(new InputError(cause));
    });
    const tooSlow = `The rules were stopped after ${seconds} seconds.`;
    const timer = setTimeout(() => this.interrupt?.(tooSlow), seconds * 1000);
    try {
      return await Promise.race([work((this.worker ??= this.startWorker())), interrupted]);
    } catch (error) {
      this.endWorker();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
