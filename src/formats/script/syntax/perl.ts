// The comments of Perl and Ruby. No lexer can be sure of their strings, so all else counts as code.
import type { Span } from './spans.ts';

/** A line such as `#{…}` in a long string is code. */
const COMMENT =
  /^[ \t]{0,99}#(?![^\r\n]{0,999}(?:[$@#]|(?<=#))\{)[^\r\n]*|^=(?:head\d|pod|begin)\b[^]*?(?:^=(?:cut|end)\b|$(?![^]))/gm;

export const perlSpans = (text: string): Span[] =>
  Array.from(text.matchAll(COMMENT), ({ 0: found, index }) => ({
    kind: 'comment',
    start: index,
    end: index + found.length,
  }));
