import pLimit from 'p-limit';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { RuleMatch } from '../../report/report.ts';
import type { RuleError } from './engine.ts';
import { COMPILE_SECONDS, MATCH_SECONDS, MAX_RULES_BYTES } from './limits.ts';

/** The rule engine in a worker or thread of its own. */
export interface RuleWorker<Content> {
  compile(source: string): Promise<RuleError[]>;
  match(content: Content): Promise<RuleMatch[]>;
  end(): void;
}

export function describeRuleError({ line, message }: RuleError): string {
  return line === null ? message : `Line ${line}: ${message}`;
}

/** Holds the time limits by ending the worker, and starts another for the next file. */
export class RuleRunner<Content> {
  private worker: RuleWorker<Content> | null = null;
  private readonly inTurn = pLimit(1);

  constructor(
    readonly source: string,
    private readonly startWorker: () => RuleWorker<Content>,
    private readonly matchSeconds = MATCH_SECONDS,
  ) {}

  async compile(): Promise<RuleError[]> {
    if (this.source.length > MAX_RULES_BYTES) {
      throw new InputError(`The rules are over the limit of ${formatSize(MAX_RULES_BYTES)}.`);
    }
    this.worker = this.startWorker();
    return this.within(COMPILE_SECONDS, this.worker.compile(this.source));
  }

  /** One file at a time, so that waiting does not count against a file's limit. */
  match(content: Content): Promise<RuleMatch[]> {
    return this.inTurn(async () => {
      if (!this.worker) await this.compile();
      return this.within(this.matchSeconds, (this.worker as RuleWorker<Content>).match(content));
    });
  }

  end(): void {
    this.worker?.end();
    this.worker = null;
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
