// The EMBER2024 authors' own vector and score for a file, cached because their extractor is slow.
import { spawn, type ChildProcessByStdio } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { EMBER_MODEL } from '../../training/whole-file/prepare.ts';
import { PYTHON, SCRATCH } from './measure.ts';

const CACHE = `${SCRATCH}/whole-file`;

export type Reference =
  { milliseconds: number; vector: number[]; score: number } | { error: string };

/** Starts Python when the cache first lacks a file. */
export class AuthorsExtractor {
  private python?: ChildProcessByStdio<Writable, Readable, null>;
  private lines?: AsyncIterator<string>;

  constructor(private readonly model = EMBER_MODEL.path) {}

  async reference(bytes: Uint8Array): Promise<Reference> {
    const path = `${CACHE}/${createHash('sha256').update(bytes).digest('hex')}.json`;
    if (!existsSync(path)) writeFileSync(path, await this.ask(bytes));
    return JSON.parse(readFileSync(path, 'utf8')) as Reference;
  }

  close(): void {
    this.python?.stdin.end();
  }

  private async ask(bytes: Uint8Array): Promise<string> {
    const { EMBER_FEATURES, BYTELENS_WEIGHTS } = process.env;
    if (!EMBER_FEATURES || !BYTELENS_WEIGHTS) {
      throw new Error('Set EMBER_FEATURES and BYTELENS_WEIGHTS, as docs/performance.md describes.');
    }
    mkdirSync(CACHE, { recursive: true });
    const model = `${BYTELENS_WEIGHTS}/${this.model}`;
    this.python ??= spawn(
      PYTHON,
      ['-B', 'scripts/reference/whole_file.py', EMBER_FEATURES, model],
      {
        stdio: ['pipe', 'pipe', 'inherit'],
      },
    );
    this.lines ??= createInterface({ input: this.python.stdout })[Symbol.asyncIterator]();
    this.python.stdin.write(`${Buffer.from(bytes).toString('base64')}\n`);
    const { value, done } = await this.lines.next();
    if (done) throw new Error("The authors' extractor has stopped.");
    return value;
  }
}
