// Turns the tokens of a binary Excel formula back into text, as far as a macro's deeds need.
import { asText } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';

/** `biff8` is .xls, and `biff12` is .xlsb, whose rows and strings are wider. */
export type Biff = 'biff8' | 'biff12';

// prettier-ignore
const FUNCTIONS: Partial<Record<number, string>> = {
  1: 'IF', 53: 'GOTO', 54: 'HALT', 55: 'RETURN', 88: 'SET.NAME', 108: 'SET.VALUE', 110: 'EXEC',
  111: 'CHAR', 132: 'FOPEN', 137: 'FWRITELN', 138: 'FWRITE', 149: 'REGISTER', 150: 'CALL',
  186: 'GET.WORKSPACE', 336: 'CONCATENATE', 0x8011: 'RUN', 0x8060: 'FORMULA',
  0x8061: 'FORMULA.FILL', 0x8062: 'FORMULA.ARRAY',
};
/** By token, from 0x03. */
const OPERATORS = '+ - * / ^ & < <= = >= > <> ! , :'.split(' ');
/** The bytes that follow a token which stands for a cell or a name, in each format. */
// prettier-ignore
const REFERENCES: Partial<Record<number, [biff8: number, biff12: number]>> = {
  0x20: [7, 14], 0x23: [4, 4], 0x24: [4, 6], 0x25: [8, 12], 0x2a: [4, 6], 0x2b: [8, 12],
  0x2c: [4, 6], 0x2d: [8, 12], 0x39: [6, 6], 0x3a: [6, 8], 0x3b: [10, 14],
};

/** A string of .xls, whose first byte says whether its characters take one byte or two. */
export const biff8Text = (fields: Cursor, length: number): string =>
  fields.uint8() & 1 ? fields.wide(length) : asText(fields.bytes(length));

/** Unlike `join`, adding strings does not copy them, so a deep formula takes linear time. */
const joined = ([first = '', ...rest]: string[], mark: string): string =>
  rest.reduce((text, item) => text + mark + item, first);

export function formulaText(tokens: Uint8Array, biff: Biff): string {
  const fields = new Cursor(tokens);
  const stack: string[] = [];
  const pop = (count: number): string[] => stack.splice(Math.max(0, stack.length - count));
  const push = (text: string): number => stack.push(text);
  const call = (count: number, id: number): number =>
    push(`${FUNCTIONS[id] ?? `FUNCTION${id}`}(${joined(pop(count), ',')})`);
  while (fields.left > 0) {
    const byte = fields.uint8();
    // Operands come in three classes, which differ in their upper bits.
    const token = byte < 0x20 ? byte : (byte & 0x1f) | 0x20;
    const reference = REFERENCES[token]?.[Number(biff === 'biff12')];
    if (reference) {
      fields.skip(reference);
      push('cell');
    } else if (token >= 0x03 && token <= 0x11) push(joined(pop(2), OPERATORS[token - 3]));
    else if (token >= 0x12 && token <= 0x15) continue;
    else if (token === 0x16) push('');
    else if (token === 0x17) {
      push(
        `"${biff === 'biff8' ? biff8Text(fields, fields.uint8()) : fields.wide(fields.uint16())}"`,
      );
    } else if (token === 0x19) {
      const [kind, count] = [fields.uint8(), fields.uint16()];
      if (kind & 4) fields.skip(2 * count + 2);
    } else if (token === 0x1c || token === 0x1d) push(String(fields.uint8()));
    else if (token === 0x1e) push(String(fields.uint16()));
    else if (token === 0x1f) push(String(fields.float64()));
    // A function with a fixed number of arguments does not state it. CHAR has one.
    else if (token === 0x21) call(1, fields.uint16());
    else if (token === 0x22) call(fields.uint8() & 0x7f, fields.uint16());
    else break;
  }
  return stack.join(' ');
}

/** `CHAR(65)` becomes `Chr(65)`, which the reader of scripts undoes. */
export const macroSheetText = (cells: string[]): string =>
  cells.join('\n').replace(/\bCHAR\((?=\d{1,3}\))/gi, 'Chr(');
