// What every language's lexer gives: where a text's comments, strings and messages lie.

/** By the extension that a layer in it is given. `hta` is markup that Windows runs. */
export type Language = 'ps1' | 'cmd' | 'js' | 'vbs' | 'hta' | 'html' | UnixLanguage;

const UNIX_LANGUAGES = ['sh', 'py', 'applescript', 'pl', 'rb'] as const;
export type UnixLanguage = (typeof UNIX_LANGUAGES)[number];

export const isUnixLanguage = (language: string): language is UnixLanguage =>
  (UNIX_LANGUAGES as readonly string[]).includes(language);

/** A `message` is text that is only ever printed. All that lies in no span is code. */
export interface Span {
  kind: 'comment' | 'string' | 'message';
  start: number;
  end: number;
}

/** Words and marks are code. An `end` closes a statement. */
export interface Token extends Omit<Span, 'kind'> {
  kind: 'comment' | 'string' | 'word' | 'mark' | 'end';
}
