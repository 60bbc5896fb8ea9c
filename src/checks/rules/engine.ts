// YARA-X over a set of rules files. Its own time-out does not stop every slow rule, so this runs where it can be ended.
import { Compiler, initSync, type Rules, type Scanner } from '@virustotal/yara-x';
import { findLostByte, readDiagnostic, type RuleError } from './errors.ts';
import { externalsOf } from './externals.ts';
import type { RuleFile } from './files.ts';
import { MAX_ERRORS_PER_FILE } from './limits.ts';
import { toRuleMatch, type RuleMatch, type YaraMatch } from './match.ts';
import { withOneMemory } from './one-memory.ts';
import { tokensOf } from './tokens.ts';

interface ScanResult {
  valid: boolean;
  errors: string[];
  matches: YaraMatch[];
}

export interface Compiled {
  /** How many rules are in use. */
  ruleCount: number;
  /** Of the files that were left out. */
  errors: RuleError[];
}

/** Must come before the first `RuleSet`. Later calls do nothing. */
export function startYara(wasm: Uint8Array): void {
  initSync({ module: wasm as BufferSource });
}

const EXTERNALS = Object.keys(externalsOf(new Uint8Array(), ''));

function newCompiler(): Compiler {
  const compiler = new Compiler();
  for (const name of EXTERNALS) compiler.defineGlobal(name, '');
  return compiler;
}

/** Each file has a namespace of its own, so that their rules' names cannot clash. */
function addFile(compiler: Compiler, { name, text }: RuleFile, index: number): RuleError[] {
  const lostByte = findLostByte(text);
  if (lostByte) return [{ file: name, ...lostByte }];
  try {
    compiler.newNamespace(String(index));
    compiler.addSource(text);
    return [];
  } catch (error) {
    const { errors } = compiler;
    return (errors.length > 0 ? errors : [String(error)])
      .slice(0, MAX_ERRORS_PER_FILE)
      .map((diagnostic) => ({ file: name, ...readDiagnostic(diagnostic) }));
  }
}

function countRules(files: RuleFile[]): number {
  let count = 0;
  for (const file of files)
    for (const { text } of tokensOf(file.text)) if (text === 'rule') count++;
  return count;
}

/** Compiled rules. A file with an error is left out, and the others are used. */
export class RuleSet {
  readonly compiled: Compiled;
  private readonly rules: Rules;
  private readonly scanner: Scanner;
  /** Setting one costs as much as a small scan, so only those that a rule may use are set. */
  private readonly externals: string[];

  constructor(private readonly files: RuleFile[]) {
    let compiler = newCompiler();
    // A compiler that has met an error keeps it, and refuses to build.
    const startOver = (): void => {
      compiler.free();
      compiler = newCompiler();
    };
    const errors = files.map((file, i) => {
      const own = addFile(compiler, file, i);
      if (own.length > 0) startOver();
      return own;
    });
    const isSound = (i: number): boolean => errors[i].length === 0;
    if (errors.some(({ length }) => length > 0)) {
      startOver();
      files.forEach((file, i) => isSound(i) && addFile(compiler, file, i));
    }
    this.rules = compiler.build();
    this.scanner = this.rules.scanner();
    this.externals = EXTERNALS.filter((name) => files.some(({ text }) => text.includes(name)));
    compiler.free();
    this.compiled = {
      ruleCount: countRules(files.filter((_, i) => isSound(i))),
      errors: errors.flat(),
    };
  }

  match(bytes: Uint8Array, path: string): RuleMatch[] {
    const values = externalsOf(bytes, path);
    const { valid, errors, matches } = withOneMemory((): ScanResult => {
      for (const name of this.externals) this.scanner.setGlobal(name, values[name]);
      return this.scanner.scan(bytes);
    });
    if (!valid) throw new Error(`The rules could not be run: ${errors.join(' ')}`);
    return matches
      .filter(({ isPrivate }) => !isPrivate)
      .map((match) => ({ ...toRuleMatch(match), file: this.files[Number(match.namespace)].name }));
  }

  /** WebAssembly's memory is not garbage-collected. */
  free(): void {
    this.scanner.free();
    this.rules.free();
  }
}
