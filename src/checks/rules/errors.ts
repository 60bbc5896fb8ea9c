// What is wrong with a rules file, by line.
import { MAX_ERROR_LENGTH } from './limits.ts';
import { tokensOf } from './tokens.ts';

export interface RuleError {
  /** The name of the rules file, which is empty for typed rules. */
  file: string;
  line: number | null;
  message: string;
}

type Fault = Omit<RuleError, 'file'>;

const INCLUDE_FAILED = 'error[E042]';
const NO_INCLUDE = '`include` is not supported. Load the included files themselves';
const NOT_UNICODE =
  'this text is not UTF-8, but probably Latin-1, so it would never match. Save the file as UTF-8, or write such bytes as \\xe9';

/** Reads one of YARA-X's diagnostics, which is laid out for a terminal. */
export function readDiagnostic(diagnostic: string): Fault {
  const line = Number(/--> line:(\d+)/.exec(diagnostic)?.[1]) || null;
  if (diagnostic.startsWith(INCLUDE_FAILED)) return { line, message: NO_INCLUDE };
  const [summary] = diagnostic.replace(/^error\[\w+\]: /, '').split('\n', 1);
  const hint = /^ +\|[ |_]*\^+ (.+)/m.exec(diagnostic)?.[1];
  const message = hint ? `${summary}: ${hint}` : summary;
  const isLong = message.length > MAX_ERROR_LENGTH;
  return { line, message: isLong ? `${message.slice(0, MAX_ERROR_LENGTH)}…` : message };
}

/** Decoding leaves U+FFFD for a byte that is not UTF-8. That is harmless only in comments and metadata. */
export function findLostByte(source: string): Fault | null {
  if (!source.includes('\ufffd')) return null;
  for (const { text, index, section } of tokensOf(source)) {
    if (section !== 'meta' && text.includes('\ufffd')) {
      return { line: source.slice(0, index).split('\n').length, message: NOT_UNICODE };
    }
  }
  return null;
}

export function describeRuleError({ file, line, message }: RuleError): string {
  return [file, line && `Line ${line}`, message].filter(Boolean).join(': ');
}
