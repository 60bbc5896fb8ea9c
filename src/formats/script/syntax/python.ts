// The comments, strings and messages of Python.
import { parser } from '@lezer/python';
import { KIB, MIB } from '../../../common/sizes.ts';
import type { Span } from './spans.ts';

/** All of a longer text counts as code. */
const MAX_PARSED_CHARACTERS = 4 * MIB;
/** Reading on after a fault in the syntax is slow, so a longer text with one counts as code too. */
const MAX_MENDED_CHARACTERS = 128 * KIB;
const strictParser = parser.configure({ strict: true });

const PRINTER =
  /(?:^|\.)(?:print|debug|info|warn(?:ing)?|error|exception|echo|\w*(?:Error|Exception))$/;
const REDEFINES = /\b(?:def print\b|print {0,9}=(?!=))|\b(?:exec|eval)\([^\n]{0,200}__doc__/;
const MAX_CALLEE_CHARACTERS = 60;

export function pythonSpans(text: string): Span[] {
  if (text.length > MAX_PARSED_CHARACTERS) return [];
  const spans: Span[] = [];
  const hasProse = !REDEFINES.test(text);
  const add = (kind: Span['kind'], start: number, end: number): unknown =>
    spans.push({ kind, start, end });
  const open: { name: string; from: number }[] = [];
  const kindOfString = (): Span['kind'] => {
    const [call, parent] = [open.at(-2)!, open.at(-1)!];
    if (!hasProse) return 'string';
    if (parent.name === 'ExpressionStatement') return 'comment';
    const isArgument = parent.name === 'ArgList' && parent.from - call.from < MAX_CALLEE_CHARACTERS;
    return isArgument && PRINTER.test(text.slice(call.from, parent.from)) ? 'message' : 'string';
  };
  try {
    (text.length > MAX_MENDED_CHARACTERS ? strictParser : parser).parse(text).iterate({
      enter({ name, from, to, node }) {
        if (name === 'Comment') add('comment', from, to);
        else if (name === 'String') add(kindOfString(), from, to);
        else if (name === 'FormatString') {
          for (const field of node.getChildren('FormatReplacement')) {
            add(kindOfString(), from, field.from);
            from = field.to;
          }
          add(kindOfString(), from, to);
        } else return open.push({ name, from }) > 0;
        return false;
      },
      leave: () => void open.pop(),
    });
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
  return spans;
}
