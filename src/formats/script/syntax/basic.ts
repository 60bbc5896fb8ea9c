// The comments and strings of VBA and VBScript.
import { spansOf, type Printing } from './messages.ts';
import type { Span, Token } from './spans.ts';

const TOKEN =
  /('[^\r\n]*)|("[^"\r\n]*"?)|[ \t]_[ \t]*\r?\n|([\r\n]|:(?!=)|\b(?:then|else)\b)|(\[[^\][\r\n]*\]|[\w.$]+)|(\S)/gi;
/** In the order of the pattern's groups. */
const KINDS = ['comment', 'string', 'end', 'word', 'mark'] as const;
const REST_OF_LINE = /[^\r\n]*/y;

const PRINTING: Printing = {
  command:
    /^(?:(?:Call +|\w+ *= *|(?:(?:Else)?If|Select Case) +(?:Not +)?)?(?:MsgBox|InputBox|\w+\.Popup)\b|(?:Call +)?(?:WScript\.Echo|Debug\.Print|WScript\.Std(?:Out|Err)\.Write(?:Line)?)\b|Application\.StatusBar *=)/i,
  redefines: /\b(?:Sub|Function) {1,9}(?:MsgBox|InputBox|Popup)\b/i,
  joins: /^[&+,;():=<>]$/,
  isValue: (word, next) =>
    !/^ ?\(/.test(next) ||
    /^(?:chr[w$]?|cstr|format|[ul]case|trim|space|cells|range|left|right|mid|len)$/i.test(word),
};

function* tokensOf(text: string): Generator<Token> {
  const tokens = new RegExp(TOKEN);
  for (let found, startsStatement = true; (found = tokens.exec(text));) {
    const isRemark: boolean = startsStatement && /^rem$/i.test(found[0]);
    if (isRemark) {
      REST_OF_LINE.lastIndex = tokens.lastIndex;
      tokens.lastIndex += REST_OF_LINE.exec(text)![0].length;
    }
    const kind: Token['kind'] | undefined = isRemark
      ? 'comment'
      : KINDS.find((_, i) => found![i + 1] !== undefined);
    if (kind) yield { kind, start: found.index, end: tokens.lastIndex };
    startsStatement = kind === 'end';
  }
}

export const basicSpans = (text: string): Span[] => spansOf(text, tokensOf(text), PRINTING);
