// Prepares code for reading: its lines, their comments and strings, and the words that were flagged.
import type { Code } from './read-code.ts';
import type { Span } from './syntax/spans.ts';
import { wordsOf } from './vocabulary.ts';
import type { ActionKind } from './word.ts';

/** Past these, only the flagged lines are listed. */
const MAX_LINES = 1500;
const MAX_CHARACTERS = 300_000;
const MAX_FLAGGED_LINES = 300;
const MAX_LINE_CHARACTERS = 20_000;
/** Of a flagged line that is listed past those limits. */
const MAX_EXTRA_LINE_CHARACTERS = 400;
const MAX_PIECES_A_LINE = 400;
const MAX_MARKS_A_WORD = 1000;

const STYLES = ['plain', 'comment', 'string', 'message', 'flagged'] as const;
export type Style = (typeof STYLES)[number];

export interface ListedLine {
  number: number;
  pieces: [style: Style, text: string][];
  deeds: ActionKind[];
  /** How many characters at its end are left out. */
  omitted: number;
}

export interface CodeLines {
  lines: ListedLine[];
  lineCount: number;
}

interface Mark extends Omit<Span, 'kind'> {
  kind: ActionKind;
}

/** Every place of the words that showed the code's deeds, where the analysis keeps only the first. */
function marksOf({ syntax, actions, dialect }: Code): Mark[] {
  const shown = new Set(actions.filter(({ line }) => line !== null).map(({ kind }) => kind));
  const marks: Mark[] = [];
  for (const { kind, pattern } of wordsOf(dialect).filter((word) => shown.has(word.kind))) {
    const most = marks.length + MAX_MARKS_A_WORD;
    for (const { 0: word, index } of syntax.statements.matchAll(pattern)) {
      if (marks.push({ kind, start: index, end: index + word.length }) === most) break;
    }
  }
  return marks.sort((a, b) => a.start - b.start);
}

function piecesOf(text: string, styles: Uint8Array): ListedLine['pieces'] {
  const pieces: ListedLine['pieces'] = [];
  let start = 0;
  for (let at = 1; at <= text.length && pieces.length < MAX_PIECES_A_LINE; at++) {
    if (at < text.length && styles[at] === styles[start]) continue;
    pieces.push([STYLES[styles[start]], text.slice(start, at)]);
    start = at;
  }
  return start < text.length ? [...pieces, ['plain', text.slice(start)]] : pieces;
}

export function linesOf(code: Code): CodeLines {
  const { text, spans } = code.syntax;
  const marks = marksOf(code);
  const styles = new Uint8Array(text.length);
  for (const { kind, start, end } of spans) styles.fill(STYLES.indexOf(kind), start, end);
  for (const { start, end } of marks) styles.fill(STYLES.indexOf('flagged'), start, end);

  const lines: ListedLine[] = [];
  let [number, nextMark, characters, extraLines] = [0, 0, 0, 0];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    number++;
    const deeds = new Set(
      code.actions.filter(({ line }) => line === number).map(({ kind }) => kind),
    );
    while (marks[nextMark]?.start < end) deeds.add(marks[nextMark++].kind);
    const hasRoom = number <= MAX_LINES && characters < MAX_CHARACTERS;
    if (hasRoom || (deeds.size > 0 && extraLines++ < MAX_FLAGGED_LINES)) {
      const line = text.slice(start, end).replace(/\r?\n$/, '');
      const kept = line.slice(0, hasRoom ? MAX_LINE_CHARACTERS : MAX_EXTRA_LINE_CHARACTERS);
      characters += kept.length;
      lines.push({
        number,
        pieces: piecesOf(kept, styles.subarray(start)),
        deeds: [...deeds],
        omitted: line.length - kept.length,
      });
    }
    start = end;
  }
  return { lines, lineCount: number };
}
