// The shape of a word that shows what a script does.
import type { Language } from './syntax/spans.ts';

// prettier-ignore
export type ActionKind =
  | 'download' | 'run' | 'evaluate' | 'write' | 'persist' | 'weaken' | 'registry' | 'delete' | 'hide'
  | 'steal' | 'send' | 'prompt' | 'remote-shell';

/** Node.js and pages have words of their own, and Windows's mean other things there. */
export type Dialect = Exclude<Language, 'html'> | 'node';

export interface Word {
  kind: ActionKind;
  /**
   * It matches just the telling word, and looks ahead for the rest, so that a word which the script
   * has broken up can be told from one that stands there in plain sight.
   */
  pattern: RegExp;
  /** It counts in the code of these languages, and in any string that can be run. */
  dialects: Dialect[];
  /**
   * - `name`: of an object, a module or a file, which is always written as a string.
   * - `common`: also an everyday word, so a string must surely be run for it to count there.
   */
  usage?: 'name' | 'common';
  /** It counts only in a script that also has this. */
  needs?: RegExp;
}

const IGNORE_CASE: Dialect[] = ['ps1', 'cmd', 'vbs', 'js', 'hta', 'applescript'];

export function words(
  kind: ActionKind,
  dialects: Dialect[],
  sources: string | string[],
  more: Pick<Word, 'usage' | 'needs'> = {},
): Word {
  const flags = dialects.every((dialect) => IGNORE_CASE.includes(dialect)) ? 'gi' : 'g';
  return { kind, dialects, pattern: new RegExp([sources].flat().join('|'), flags), ...more };
}

export const [NAME, COMMON] = [{ usage: 'name' }, { usage: 'common' }] as const;
