// The comments and strings of AppleScript.
import type { Span } from './spans.ts';

const COMMENT_OR_STRING =
  /"(?:\\[^]|[^"\\]{1,999}){0,9999}"?|(?:--|#)[^\r\n]*|\(\*[^]*?(?:\*\)|$)/g;

export const appleScriptSpans = (text: string): Span[] =>
  Array.from(text.matchAll(COMMENT_OR_STRING), ({ 0: found, index }) => ({
    kind: found[0] === '"' ? 'string' : 'comment',
    start: index,
    end: index + found.length,
  }));
