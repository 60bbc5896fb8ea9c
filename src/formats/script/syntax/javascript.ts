// The comments and strings of JavaScript and JScript.
import { tokenizer, tokTypes, type Comment } from 'acorn';
import { spansOf, type Printing } from './messages.ts';
import type { Span, Token } from './spans.ts';

const { string, template, regexp, name, num, dot, semi, braceL, braceR, parenR } = tokTypes;
const KINDS = new Map<unknown, Token['kind']>([
  ...[string, template, regexp].map((type) => [type, 'string'] as const),
  ...[name, num, dot].map((type) => [type, 'word'] as const),
  ...[semi, braceL, braceR].map((type) => [type, 'end'] as const),
]);

const PRINTING: Printing = {
  command: /^(?:WScript\.Echo|console\.(?:log|warn|error|info)|(?:app\.)?alert)(?=\s*\()/,
  redefines:
    /\b(?:function|var|let|const) {1,9}(?:alert|console|WScript)\b|\b(?:alert|console(?:\.\w{1,5})?) {0,9}=(?!=)/,
  joins: /^[+,()`]$/,
  isValue: (_, next) => !/^ ?[(`]/.test(next),
};

/** JScript runs what a comment holds if it starts with an @, so such a comment stays code. */
const commentTokens = (comments: Comment[]): Token[] =>
  comments
    .filter(({ value }) => !value.startsWith('@'))
    .map(({ start, end }) => ({ kind: 'comment', start, end }));

/** From the first fault in its syntax on, all of a text counts as code. */
function* tokensOf(text: string): Generator<Token> {
  const comments: Comment[] = [];
  let last = { type: semi, end: 0 };
  try {
    for (const token of tokenizer(text, { ecmaVersion: 'latest', onComment: comments })) {
      const { type, start, end } = token;
      yield* commentTokens(comments.splice(0));
      const endsLine =
        type === name &&
        (last.type === parenR || last.type === string) &&
        text.slice(last.end, start).includes('\n');
      if (endsLine) yield { kind: 'end', start, end: start };
      yield { kind: KINDS.get(type) ?? 'mark', start, end };
      last = token;
    }
    yield* commentTokens(comments);
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    yield { kind: 'mark', start: last.end, end: text.length };
  }
}

export const javaScriptSpans = (text: string): Span[] => spansOf(text, tokensOf(text), PRINTING);
