// What a script's lines do, told by the commands and objects that they name.
import { least } from 'd3-array';
import { MAX_QUOTED_CHARACTERS } from './limits.ts';
import type { Syntax } from './syntax/syntax.ts';
import { VOCABULARIES } from './vocabulary.ts';
import type { ActionKind, Dialect, Word } from './word.ts';

export interface Action {
  kind: ActionKind;
  /** The word that shows it, in lower case, and the line around that. */
  word: string;
  quote: string;
  /** Null where it shows only once the text has been unscrambled or decoded. */
  line: number | null;
}

interface Hit {
  kind: ActionKind;
  word: string;
  index: number;
}

function quoteAt(text: string, index: number): string {
  const from = Math.max(text.lastIndexOf('\n', index) + 1, index - MAX_QUOTED_CHARACTERS / 2);
  return text
    .slice(from, from + MAX_QUOTED_CHARACTERS)
    .split('\n', 1)[0]
    .trim();
}

function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at <= index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Where a word first stands in the code, and where in a string. */
function firstHits(
  { kind, pattern, needs }: Word,
  syntax: Syntax,
): { inCode?: Hit; inString?: Hit } {
  const hits: { inCode?: Hit; inString?: Hit } = {};
  for (const { 0: found, index } of syntax.statements.matchAll(pattern)) {
    const end = index + found.length - 1;
    const place = syntax.code[end] === syntax.statements[end] ? 'inCode' : 'inString';
    hits[place] ??= { kind, word: found.replace(/^[ \t@]+/, '').toLowerCase(), index };
    if (hits.inCode && hits.inString) break;
  }
  return (hits.inCode ?? hits.inString) && needs && !needs.test(syntax.statements) ? {} : hits;
}

/** The first line of each kind. A command in a string counts only if the script can run strings. */
export function actionsIn(syntax: Syntax, dialect: Dialect): Action[] {
  const { own, quoted = [], passesStringsOn } = VOCABULARIES[dialect];
  const found = own.map((word) => ({ ...word, ...firstHits(word, syntax) }));
  const passesStrings = passesStringsOn.test(syntax.code);
  // Basic has only a few ways to turn a name into an object, and each of them is a word.
  const usesNames = passesStrings || dialect !== 'vbs';
  const hits = found.flatMap(({ dialects, usage, inCode, inString }) =>
    [dialects.includes(dialect) && inCode, usage === 'name' && usesNames && inString].filter(
      (hit) => !!hit,
    ),
  );
  const runs = hits.some(({ kind }) => kind === 'run' || kind === 'evaluate');
  const mayRun = runs || passesStrings;
  for (const { usage, inString } of found)
    if (inString && (usage === 'common' ? runs : mayRun)) hits.push(inString);
  // A text that was not split by its syntax has no strings, and may be a command itself.
  for (const word of runs || !syntax.language ? quoted : []) {
    const hit = firstHits(word, syntax)[syntax.language ? 'inString' : 'inCode'];
    if (hit) hits.push(hit);
  }

  return [...new Set([...own, ...quoted].map(({ kind }) => kind))].flatMap((kind) => {
    const first = least(
      hits.filter((hit) => hit.kind === kind),
      ({ index }) => index,
    );
    if (!first) return [];
    const { text } = syntax;
    return {
      kind,
      word: first.word,
      quote: quoteAt(text, first.index),
      line: lineAt(text, first.index),
    };
  });
}
