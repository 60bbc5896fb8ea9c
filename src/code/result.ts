// What reading a program's code gives. docs/report.md describes it.
import type { Indicator } from '../common/indicators/indicator.ts';
import type { Line } from './program.ts';

export interface CodeCapability {
  /** The name of capa's rule. */
  rule: string;
  namespace: string;
  /** Of the instructions, blocks or functions that match. Empty for a rule on the whole file. */
  addresses: number[];
  /** The functions that hold those, the author's first. */
  functions: NamedFunction[];
  attack: { id: string; name: string }[];
  /** The measured share of ordinary programs that match the rule too. */
  share: number;
  /** Only functions of the language's runtime match. */
  isRuntime: boolean;
}

export interface NamedFunction {
  address: number;
  name?: string;
}

export type Unread = 'packed' | 'other-processor' | 'too-large' | 'damaged';

/** What the reader should know before trusting the result to be the whole story. */
export type Caveat = 'truncated' | 'mixed' | 'wrapper';

export interface CodeResult {
  /** Why the code was not read. Everything else is then empty. */
  unread?: Unread;
  /** The rarest first, and the runtime's last. */
  capabilities: CodeCapability[];
  functionCount: number;
  entry?: NamedFunction;
  isCut: boolean;
  caveats: Caveat[];
  /** Null in a build without the rules. */
  rules: { count: number; unsupported: string[] } | null;
  stackStrings: { text: string; function: NamedFunction }[];
  /** Those in the stack strings. */
  indicators: Indicator[];
  uncalled: string[];
}

/** The lines to mark in a listing: those by which a rule matches, or those that use a string or a function. */
export interface Mark {
  rule?: string;
  text?: string;
}

export interface FunctionListing extends NamedFunction {
  lines: (Line & { isMarked?: boolean; isAfterGap?: boolean })[];
  lineCount: number;
}

/** A string or an outside function, and the functions that use it. Or a function of the program itself. */
export interface Use {
  kind: 'string' | 'call' | 'function';
  text: string;
  functions: NamedFunction[];
}
