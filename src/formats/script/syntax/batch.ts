// The remarks and messages of a batch file. Its quotes only group words, so it has no strings.
import type { Span } from './spans.ts';

const REMARK = /^[ \t@]*(?:rem[ \t]|::)/i;
/** An escaped character, a quoted text, or a mark that separates or redirects commands. */
const SYNTAX = /\^.|"[^"]*"?|\d?>&\d|>>?[ ]?(?:nul|con)\b|(&&?|\|\|)|([|<>])/gi;
const CONDITION =
  String.raw`if (?:/i )?(?:not )?(?:\w{1,20} VALUE|VALUE ?== ?VALUE|VALUE [a-z]{3} VALUE)`.replaceAll(
    'VALUE',
    String.raw`(?:"[^"]{0,300}"|[^\s"=]{1,99})`,
  );
const LOOP = String.raw`for [^()]{1,99}\([^()]{0,300}\) ?do`;
const ECHO = new RegExp(
  String.raw`^[ \t@(]{0,99}(?:(?:${CONDITION}|${LOOP}|\)? ?else) [ @(]{0,9}){0,3}echo[ \t.:(]`,
  'i',
);
/** A variable may hold an `&` and a command, and a bracket may close a block, so these stay code. */
const NOT_ONLY_TEXT = /%[^%\s]{1,99}%|![^!\s]{1,99}!|%[%~]?\w|\) ?else\b.*/gi;
const OPENS_BLOCK = /(?:^|[&|]|\b(?:do|else)|\b(?:if\b|>)[^\r\n]{1,400})[ \t@]{0,99}\(/im;
const CALLS_SCRIPT = /\bcall[ \t]{0,9}(?::|"?%)/i;

/** Whether the output of a block or a subroutine can be sent on to a file or a program. */
function passesOutputOn(text: string): boolean {
  let hasBlock = false;
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const startsRedirected = /^[ \t@]{0,99}\d?>/.test(line);
    const opensBlock = line.includes('(') && (startsRedirected || OPENS_BLOCK.test(line));
    hasBlock ||= opensBlock;
    if (![...line.matchAll(SYNTAX)].some(([, , redirection]) => redirection)) continue;
    if (CALLS_SCRIPT.test(line) || (startsRedirected && opensBlock)) return true;
    if (hasBlock && /\)[^\r\n]{0,40}[|>]/.test(line)) return true;
  }
  return false;
}

/** The commands of a line whose output goes nowhere but to the screen. */
function* unredirectedCommands(line: string): Generator<[start: number, end: number]> {
  let [start, isRedirected] = [0, false];
  for (const { 1: separator, 2: redirection, index } of line.matchAll(SYNTAX)) {
    isRedirected ||= redirection !== undefined;
    if (!separator) continue;
    if (!isRedirected) yield [start, index];
    [start, isRedirected] = [index + separator.length, false];
  }
  // A caret at the end joins the next line to this one.
  if (!isRedirected && !line.endsWith('^')) yield [start, line.length];
}

function* messagesIn(line: string, offset: number): Generator<Span> {
  for (const [from, end] of unredirectedCommands(line)) {
    if (REMARK.test(line.slice(from, end)))
      yield { kind: 'comment', start: offset + from, end: offset + end };
    const [echo] = ECHO.exec(line.slice(from, end)) ?? [];
    if (!echo) continue;
    const textAt = from + echo.length;
    let start = textAt;
    for (const { 0: kept, index } of line.slice(textAt, end).matchAll(NOT_ONLY_TEXT)) {
      yield { kind: 'message', start: offset + start, end: offset + textAt + index };
      start = textAt + index + kept.length;
    }
    yield { kind: 'message', start: offset + start, end: offset + end };
  }
}

export function batchSpans(text: string): Span[] {
  const spans: Span[] = [];
  const prints = !passesOutputOn(text);
  let isContinued = false;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const isRemark = !isContinued && REMARK.test(line);
    if (isRemark) spans.push({ kind: 'comment', start: index, end: index + line.length });
    else if (prints && !isContinued) for (const span of messagesIn(line, index)) spans.push(span);
    isContinued = line.endsWith('^');
  }
  return spans;
}
