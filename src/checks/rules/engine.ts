import { Compiler, initSync, type Scanner } from '@virustotal/yara-x';
import type { RuleMatch } from '../../report/report.ts';

const MAX_LISTED_HITS = 20;

export interface RuleError {
  line: number | null;
  message: string;
}

interface ScanResult {
  valid: boolean;
  errors: string[];
  matches: {
    identifier: string;
    isPrivate: boolean;
    tags: string[];
    metadata: { identifier: string; value: unknown }[];
    patterns: {
      identifier: string;
      isPrivate: boolean;
      matches: { offset: number; length: number }[];
    }[];
  }[];
}

let scanner: Scanner;

function ruleError(diagnostic: string): RuleError {
  const line = /--> line:(\d+)/.exec(diagnostic)?.[1];
  const [summary] = diagnostic.replace(/^error\[\w+\]: /, '').split('\n');
  const hint = /\^+ (.+)/.exec(diagnostic)?.[1];
  return { line: line ? Number(line) : null, message: hint ? `${summary}: ${hint}` : summary };
}

/** YARA-X's own time-out does not stop every slow rule, so this runs where it can be ended. */
export const ruleEngine = {
  /** Returns the errors; with none, `match` is ready. */
  compile(wasm: Uint8Array, source: string): RuleError[] {
    initSync({ module: wasm as BufferSource });
    const compiler = new Compiler();
    try {
      compiler.addSource(source);
      scanner = compiler.build().scanner();
      return [];
    } catch (error) {
      return (compiler.errors.length > 0 ? compiler.errors : [String(error)]).map(ruleError);
    }
  },

  match(bytes: Uint8Array): RuleMatch[] {
    const { valid, errors, matches } = scanner.scan(bytes) as ScanResult;
    if (!valid) throw new Error(`The rules could not be run: ${errors.join(' ')}`);
    return matches
      .filter(({ isPrivate }) => !isPrivate)
      .map(({ identifier, tags, metadata, patterns }) => ({
        rule: identifier,
        tags,
        description: String(
          metadata.find((item) => item.identifier === 'description')?.value ?? '',
        ),
        hits: patterns
          .filter(({ isPrivate }) => !isPrivate)
          .flatMap(({ identifier: pattern, matches: hits }) =>
            hits
              .slice(0, MAX_LISTED_HITS)
              .map(({ offset, length }) => ({ pattern, offset, size: length })),
          )
          .slice(0, MAX_LISTED_HITS),
      }));
  },
};

export type RuleEngine = typeof ruleEngine;
