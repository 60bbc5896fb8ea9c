// The shape of the tables from which every sentence of a verdict is made.
import type { Role } from '../../formats/format.ts';

/** The file that a sentence is about. */
export interface Subject {
  name: string;
  type: string;
  role: Role;
  /** The name of the file that it is inside. */
  parent?: string | null;
}

type Sentence<Data> = (data: Data, file: Subject) => string;

export interface Wording<Data> {
  /** Whole sentences, which may quote the file. */
  message: Sentence<Data>;
  /** Where it leads the verdict: a few words with no full stop, and what to do now. */
  headline?: Sentence<Data>;
  advice?: Sentence<Data>;
  /** It limits the answer, so it is repeated among the verdict's caveats. */
  isCaveat?: boolean;
}

/** Declares a code's own fields. They must not be named `code`, `severity`, `range` or `message`. */
export function wording<Data extends object = object>(sentences: Wording<Data>): Wording<Data> {
  return sentences;
}

/** One line of what a format found out. Rows without text are left out. */
export type FactRow = [label: string, text: string | false | null | undefined];

/** A headline has no full stop of its own, but may be a question. */
export function asSentence(headline: string): string {
  return headline.endsWith('?') ? headline : `${headline}.`;
}
