// The stretches of fixed length that every match of a YARA string must contain.
import { asText, magic } from '../../../bytes/bytes.ts';
import type { Pattern } from './parse-rule.ts';

/** A byte of a match, of which only the bits in `mask` are fixed. The others are 0 in `value`. */
export interface MaskedByte {
  value: number;
  mask: number;
}

export interface Segment {
  bytes: MaskedByte[];
  /** How often a file must contain it, if more than once. */
  times?: number;
}

/** One way of writing a string, such as in UTF-16. */
export type Form = Segment[];

const CASE_BIT = 0x20;
const ANY: MaskedByte = { value: 0, mask: 0 };
/** A longer jump or repeat ends a segment. */
const MAX_REPEAT = 32;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0' };

const exactly = (value: number): MaskedByte => ({ value, mask: 0xff });
const literal = (text: string): Segment => ({ bytes: [...magic(text)].map(exactly) });
const textOf = ({ bytes }: Segment): string =>
  String.fromCharCode(...bytes.map(({ value }) => value));
const repeated = (byte: MaskedByte, count: number): MaskedByte[] | null =>
  count <= MAX_REPEAT ? new Array(count).fill(byte) : null;

/** In the result, one character stands for one byte. */
function unescaped(text: string): string {
  return asText(new TextEncoder().encode(text)).replace(
    /\\x(..)|\\(.)/g,
    (_, digits?: string, escaped = '') =>
      digits ? String.fromCharCode(parseInt(digits, 16)) : (ESCAPES[escaped] ?? escaped),
  );
}

/** `bytesOf` gives null for an item of no fixed length. Items in brackets are passed over. */
function segmentsOf(items: string[], bytesOf: (item: string) => MaskedByte[] | null): Form {
  const segments: Form = [{ bytes: [] }];
  let depth = 0;
  for (const item of items) {
    if (item === '|' && depth === 0) return [];
    if (item.startsWith('(')) depth++;
    const bytes = depth === 0 ? bytesOf(item) : null;
    if (item.startsWith(')')) depth--;
    if (bytes === null) segments.push({ bytes: [] });
    else segments[segments.length - 1].bytes.push(...bytes);
  }
  return segments;
}

function hexBytes(item: string): MaskedByte[] | null {
  if (/^\[\d+\]$/.test(item)) return repeated(ANY, Number(item.slice(1, -1)));
  if (item.startsWith('~')) return [ANY];
  if (!/^[\da-f?]{2}$/i.test(item)) return null;
  const mask = parseInt(item.replace(/[^?]/g, 'f').replaceAll('?', '0'), 16);
  return [{ value: parseInt(item.replaceAll('?', '0'), 16), mask }];
}

/** A class, an escape or a character, with the quantifiers that follow it. */
const REGEX_ITEM = /(?:\[\^?\]?(?:\\.|[^\]\\])*\]|\\x..|\\b\{\w+\}|\\.|.)(?:[*+?]|\{[\d, ]*\})*/gs;
const REGEX_CHARACTER = /^(\\[\\/.$()[\]{}|?*+^"-]|[\w !"#%&',:;=@-])$/;
const PLAIN_CLASS = /^\[(\w-\w|\w)+\]$/;

/** The bits that all the characters of a class have in common. */
function commonBits(characterClass: string): MaskedByte {
  const test = new RegExp(characterClass);
  const members = [...Array(0x80).keys()].filter((code) => test.test(String.fromCharCode(code)));
  const mask = members.reduce((same, code) => same & ~(code ^ members[0]), 0xff);
  return { value: members[0] & mask, mask };
}

function regexBytes(item: string): MaskedByte[] | null {
  const [, atom, count = 1] = /^(.+?)(?:\{(\d+)\})?$/s.exec(item)!;
  const byte =
    (/^\\x[\da-f]{2}$/i.test(atom) && exactly(parseInt(atom.slice(2), 16))) ||
    (REGEX_CHARACTER.test(atom) && exactly(atom.charCodeAt(atom.length - 1))) ||
    (PLAIN_CLASS.test(atom) && commonBits(atom));
  return byte ? repeated(byte, Number(count)) : null;
}

/** As the string is written, without its modifiers. `value` is as in `Pattern`. */
export function plainForm(value: string): Form {
  if (value.startsWith('"')) return [literal(unescaped(value.slice(1, -1)))];
  if (value.startsWith('{')) {
    return segmentsOf(value.slice(1, -1).match(/\[.*?\]|[()|]|~?../g) ?? [], hexBytes);
  }
  const regex = value.slice(1, value.lastIndexOf('/'));
  // Inline flags, nested classes and rarer escapes change what the characters after them mean.
  if (/\(\?|\[[^\]]*\[|\\[pPuU\d]|\\x\{/.test(regex)) return [];
  return segmentsOf(regex.match(REGEX_ITEM) ?? [], regexBytes);
}

const mapBytes = (form: Form, change: (byte: MaskedByte) => MaskedByte | MaskedByte[]): Form =>
  form.map(({ bytes }) => ({ bytes: bytes.flatMap(change) }));

const widened = (form: Form): Form => mapBytes(form, (byte) => [byte, exactly(0)]);

const inEitherCase = (form: Form): Form =>
  mapBytes(form, ({ value, mask }) => ({ value: value & ~CASE_BIT, mask: mask & ~CASE_BIT }));

const xorForms = (form: Form): Form[] =>
  Array.from({ length: 256 }, (_, key) => mapBytes(form, ({ value }) => exactly(value ^ key)));

/** At each of the three alignments, less the characters that also depend on the bytes around it. */
function base64Forms([segment]: Form): Form[] {
  return [0, 1, 2].map((shift) => {
    const encoded = btoa('\0'.repeat(shift) + textOf(segment));
    const [start, end] = [(shift * 4) / 3, ((shift + segment.bytes.length) * 4) / 3];
    return [literal(encoded.slice(Math.ceil(start), Math.floor(end)))];
  });
}

/** A match has all the segments of one of these. A form without segments rules out nothing. */
export function formsOf({ value, modifiers }: Omit<Pattern, 'name'>): Form[] {
  const has = (modifier: string): boolean => modifiers.includes(modifier);
  const hasOwnAlphabet = modifiers.some((modifier) => modifier.startsWith('"'));
  if (hasOwnAlphabet) return [[]];
  const ignoresCase = has('nocase') || /\/s?is?$/.test(value);
  const plain = ignoresCase ? inEitherCase(plainForm(value)) : plainForm(value);
  let forms = has('wide') ? [widened(plain), ...(has('ascii') ? [plain] : [])] : [plain];
  if (has('xor')) forms = forms.flatMap(xorForms);
  if (!has('base64') && !has('base64wide')) return forms;
  const encoded = forms.flatMap(base64Forms);
  return [...(has('base64') ? encoded : []), ...(has('base64wide') ? encoded.map(widened) : [])];
}

/** The runs of bytes that are fixed but for their letter case. */
export function literalsOf(form: Form): Uint8Array[] {
  return form.flatMap(({ bytes }) => {
    const runs: number[][] = [[]];
    for (const { value, mask } of bytes) {
      if ((mask | CASE_BIT) === 0xff) runs[runs.length - 1].push(value);
      else runs.push([]);
    }
    return runs.map((run) => Uint8Array.from(run));
  });
}
