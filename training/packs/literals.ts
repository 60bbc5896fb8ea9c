// The runs of fixed bytes that every match of a YARA string must contain.
import { magic } from '../../src/bytes/bytes.ts';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

/** From here on, one character stands for one byte. */
const asUtf8 = (text: string): string => Buffer.from(text).toString('latin1');
const fromHex = (digits: string): string => String.fromCharCode(parseInt(digits, 16));

function textLiteral(text: string): string {
  return asUtf8(text).replace(/\\x(..)|\\(.)/g, (_, digits?: string, escaped = '') =>
    digits ? fromHex(digits) : (ESCAPES[escaped] ?? escaped),
  );
}

/** `byteOf` gives null for an item that is not one fixed byte. Items in brackets are passed over. */
function runsOf(items: string[], byteOf: (item: string) => string | null): string[] {
  const runs = [''];
  let depth = 0;
  for (const item of items) {
    if (item === '|' && depth === 0) return [];
    if (item.startsWith('(')) depth++;
    const byte = depth === 0 ? byteOf(item) : null;
    if (item.startsWith(')')) depth--;
    if (byte === null) runs.push('');
    else runs[runs.length - 1] += byte;
  }
  return runs;
}

function hexLiterals(hex: string): string[] {
  const items = hex.match(/\[.*?\]|[()|]|~?../g) ?? [];
  return runsOf(items, (item) => (/^[\da-f]{2}$/i.test(item) ? fromHex(item) : null));
}

/** A class, an escape or a character, with the quantifiers that follow it. */
const REGEX_ITEM = /(?:\[\^?\]?(?:\\.|[^\]\\])*\]|\\x..|\\b\{\w+\}|\\.|.)(?:[*+?]|\{[\d, ]*\})*/gs;

function regexLiterals(regex: string): string[] {
  // Inline flags, nested classes and rarer escapes change what the characters after them mean.
  if (/\(\?|\[[^\]]*\[|\\[pPuU\d]|\\x\{/.test(regex)) return [];
  return runsOf(regex.match(REGEX_ITEM) ?? [], (item) => {
    if (/^\\x[\da-f]{2}$/i.test(item)) return fromHex(item.slice(2));
    return /^(\\[\\/.$()[\]{}|?*+^"-]|[\w !"#%&',:;=@-])$/.test(item) ? item.slice(-1) : null;
  });
}

/** `value` is as in `Pattern`. */
export function literalsOf(value: string): Uint8Array[] {
  if (value.startsWith('"')) return [magic(textLiteral(value.slice(1, -1)))];
  if (value.startsWith('{')) return hexLiterals(value.slice(1, -1)).map(magic);
  return regexLiterals(value.slice(1, value.lastIndexOf('/'))).map(magic);
}
