// Holds rules to their time limits by ending their worker, and starts another for the next file.
import pLimit from 'p-limit';
import { InputError } from '../../common/errors.ts';
import type { Compiled } from './engine.ts';
import { COMPILE_SECONDS, MATCH_SECONDS } from './limits.ts';
import type { RuleMatch } from './match.ts';

/** A set of rules in a worker or thread of its own. */
export interface RuleWorker<Content, Match = RuleMatch> {
  compile(): Promise<Compiled>;
  match(content: Content, name: string): Promise<Match[]>;
  end(): void;
}

export class RuleRunner<Content, Match = RuleMatch> {
  private worker: RuleWorker<Content, Match> | null = null;
  /** One call at a time, so that waiting does not count against a file's limit. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly startWorker: () => RuleWorker<Content, Match>,
    private readonly matchSeconds = MATCH_SECONDS,
  ) {}

  /** Without this call, the first file starts the worker. */
  compile(): Promise<Compiled> {
    return this.inTurn(() => this.start());
  }

  match(content: Content, name: string): Promise<Match[]> {
    return this.inTurn(async () => {
      if (!this.worker) await this.start();
      if (!this.worker) throw new InputError('The rules are no longer in use.');
      return this.within(this.matchSeconds, this.worker.match(content, name));
    });
  }

  end(): void {
    this.worker?.end();
    this.worker = null;
  }

  private start(): Promise<Compiled> {
    this.end();
    this.worker = this.startWorker();
    return this.within(COMPILE_SECONDS, this.worker.compile());
  }

  private async within<T>(seconds: number, work: Promise<T>): Promise<T> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const tooSlow = new Promise<never>((_, reject) => {
      const error = new InputError(`The rules were stopped after ${seconds} seconds.`);
      timer = setTimeout(reject, seconds * 1000, error);
    });
    try {
      return await Promise.race([work, tooSlow]);
    } catch (error) {
      this.end();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
