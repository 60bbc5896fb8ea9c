// The remarks and messages of a batch file. Its quotes only group words, so it has no strings.
import type { Span } from './spans.ts';

const REMARK = /^[ \t@]*(?:rem[ \t]|::)/i;
/** An escaped character, a quoted text, or a mark that separates or redirects commands. */
const SYNTAX = /\^.|"[^"]*"?|\d?>&\d|>>?[ ]?(?:nul|con)\b|(&&?|\|\|)|([|<>])/gi;
const ECHO =
  /^[ \t@(]*(?:(?:if (?:not )?(?:\w+ \S+|\S+ ?== ?\S+|\S+ [a-z]{3} \S+)|\)? ?else) [ @(]*)?echo[ \t.:(]/i;
/** A variable may hold an `&` and a command, and a bracket may close a block, so these stay code. */
const NOT_ONLY_TEXT = /%[^%\s]{1,99}%|![^!\s]{1,99}!|%[%~]?\w|\) ?else\b.*/gi;
/** The output of a block or a subroutine can be sent on to a file or a program. */
const PASSES_OUTPUT_ON =
  /(?:\)|\bcall :[^\r\n|>]{1,200})[ \t]{0,9}(?:\|(?!\|)|1?>(?!>? ?(?:nul\b|&)))|^[ \t@]{0,99}>[^\r\n]{1,200}\([ \t]{0,9}$/im;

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
  const prints = !PASSES_OUTPUT_ON.test(text);
  let isContinued = false;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const isRemark = !isContinued && REMARK.test(line);
    if (isRemark) spans.push({ kind: 'comment', start: index, end: index + line.length });
    else if (prints && !isContinued) for (const span of messagesIn(line, index)) spans.push(span);
    isContinued = line.endsWith('^');
  }
  return spans;
}
