// Native YARA-X, through its Python package, as the reference for our rules.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { externalsOf } from '../../src/checks/rules/externals.ts';
import type { RuleFile } from '../../src/checks/rules/files.ts';
import { PYTHON } from './measure.ts';

export interface NativeYara {
  /** The names of the files that do not compile. */
  failed: string[];
  /** `content` is the bytes, or the path of a program. Returns the names of the rules. */
  match(content: Uint8Array | string, name: string): Promise<string[]>;
  end(): void;
}

export async function startNativeYara(files: RuleFile[]): Promise<NativeYara> {
  const python = spawn(PYTHON, ['scripts/reference/yara_matches.py'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const ask = async <Answer>(question: unknown): Promise<Answer> => {
    python.stdin.write(`${JSON.stringify(question)}\n`);
    const { value, done } = await answers.next();
    if (done) throw new Error('Native YARA-X ended early.');
    return JSON.parse(value);
  };
  return {
    failed: await ask(files),
    match: (content, name) =>
      typeof content === 'string'
        ? ask({ path: content, externals: externalsOf(Buffer.from('MZ'), name) })
        : ask({
            base64: Buffer.from(content).toString('base64'),
            externals: externalsOf(content, name),
          }),
    end: () => void python.stdin.end(),
  };
}
