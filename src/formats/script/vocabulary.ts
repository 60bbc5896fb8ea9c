// The words of each language, and those of the commands that it can start.
import {
  APPLESCRIPT_WORDS,
  COMMAND_WORDS,
  NODE_WORDS,
  PERL_WORDS,
  PYTHON_WORDS,
  SECRET_WORDS,
  SHELL_WORDS,
} from './unix-words.ts';
import { WINDOWS_WORDS } from './windows-words.ts';
import type { Dialect, Word } from './word.ts';

interface Vocabulary {
  own: Word[];
  /** These count only in the strings of a script that runs something. */
  quoted?: Word[];
  /**
   * Beside running and evaluating, the ways in which its code can hand a string to something that
   * runs it: a program, a file, a setting or an object.
   */
  passesStringsOn: RegExp;
}

const [ALWAYS, NEVER] = [/^/, /^\b\B/];
const ANY_COMMAND = [...SHELL_WORDS, ...WINDOWS_WORDS];

/** A shell script can hand code in another language to that language's interpreter. */
const inline = (words: Word[], needs: RegExp): Word[] =>
  words
    .filter((word) => !word.needs)
    .map(({ kind, pattern }) => ({ kind, pattern, needs, dialects: ['sh', 'hta'] }));
const INLINE_WORDS = [
  ...inline(PYTHON_WORDS, /\bpython[\d.]{0,4} +(?:-c|-? ?<<)/),
  ...inline(NODE_WORDS, /\bnode +(?:-e|--eval|-p|-? ?<<)/),
  ...inline(APPLESCRIPT_WORDS, /\bosascript +(?:-e|-? ?<<)/),
];
const PERL_OR_RUBY: Vocabulary = {
  own: [...PERL_WORDS, ...SHELL_WORDS, ...SECRET_WORDS],
  passesStringsOn: ALWAYS,
};

export const VOCABULARIES: Record<Dialect, Vocabulary> = {
  ps1: {
    own: WINDOWS_WORDS,
    passesStringsOn:
      /[&>]|(?:^|[\s;|({=])\.[ ($]|\.exe\b|\b(?:powershell|pwsh|cmd|schtasks|reg|wmic|sc|ac|[sn]al|icm|sajb|clip|forfiles|conhost)\b|\b(?:Invoke|Start|Set|Add|New|Out|Register|Export|Tee)-|\.(?:Invoke|Create|Write|Expand|Add|Set|Run|Exec)|\]::|\[(?:scriptblock|wmi)/i,
  },
  cmd: { own: WINDOWS_WORDS, passesStringsOn: ALWAYS },
  vbs: {
    own: WINDOWS_WORDS,
    passesStringsOn:
      /\b(?:(?:Create|Get)Object|CallByName|Declare|New|Print|Put|Write|Run|SendKeys|DDE\w+|Formula\w*)\b/i,
  },
  js: { own: WINDOWS_WORDS, passesStringsOn: ALWAYS },
  hta: {
    own: [...WINDOWS_WORDS, ...COMMAND_WORDS, ...SECRET_WORDS, ...INLINE_WORDS],
    passesStringsOn: ALWAYS,
  },
  node: {
    own: [...NODE_WORDS, ...SECRET_WORDS],
    quoted: ANY_COMMAND,
    passesStringsOn: /\bimport\b|\brequire ?\((?! +\))|\] ?\(|\bFunction\b/,
  },
  sh: { own: [...SHELL_WORDS, ...SECRET_WORDS, ...INLINE_WORDS], passesStringsOn: ALWAYS },
  py: { own: [...PYTHON_WORDS, ...SECRET_WORDS], quoted: ANY_COMMAND, passesStringsOn: NEVER },
  pl: PERL_OR_RUBY,
  rb: PERL_OR_RUBY,
  applescript: {
    own: [...APPLESCRIPT_WORDS, ...SECRET_WORDS],
    quoted: SHELL_WORDS,
    passesStringsOn: NEVER,
  },
};

/** Every word that can have shown one of a script's deeds. */
export function wordsOf(dialect: Dialect): Word[] {
  const { own, quoted = [] } = VOCABULARIES[dialect];
  return [...own.filter(({ dialects }) => dialects.includes(dialect)), ...quoted];
}
