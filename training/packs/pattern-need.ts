// The n-grams that a file must hold for one YARA string to be found in it.
import { magic } from '../../src/bytes/bytes.ts';
import {
  GRAM_SIZES,
  gramKey,
  NO_PREFILTER,
  type Prefilter,
} from '../../src/checks/rules/packs/screen.ts';
import { literalsOf } from './literals.ts';
import type { Pattern } from './parse-rule.ts';

const GRAMS_PER_STRING = 4;

/** The runs of bytes in one way of writing a string, such as UTF-16. */
type Form = Uint8Array[];

export function atLeast(count: number, needs: Prefilter[]): Prefilter {
  const real = needs.filter((need) => need !== NO_PREFILTER);
  const lacking = count - (needs.length - real.length);
  if (lacking <= 0) return NO_PREFILTER;
  return real.length === 1 && lacking === 1 ? real[0] : [lacking, ...real];
}

export const allOf = (needs: Prefilter[]): Prefilter => atLeast(needs.length, needs);

function gramsOf(literal: Uint8Array): Uint8Array[] {
  const size = GRAM_SIZES.find((size) => size <= literal.length);
  if (!size) return [];
  return Array.from({ length: Math.ceil(literal.length / size) }, (_, i) =>
    literal.subarray(Math.min(i * size, literal.length - size)).subarray(0, size),
  );
}

function formNeed(form: Form): Prefilter {
  const all = form.flatMap(gramsOf);
  // Pairs occur all over a program, which slows the search, so they are a last resort.
  const longer = all.filter(({ length }) => length > 2);
  // Grams of many different bytes are the rare ones.
  const ranked = (longer.length > 0 ? longer : all)
    .map((gram) => ({ key: gramKey(gram), variety: new Set(gram).size }))
    .sort((a, b) => b.variety - a.variety);
  return allOf([...new Set(ranked.map(({ key }) => key))].slice(0, GRAMS_PER_STRING));
}

const widen = (form: Form): Form =>
  form.map((bytes) => Uint8Array.from([...bytes].flatMap((byte) => [byte, 0])));

/** At each of the three alignments, less the characters that also depend on the bytes around it. */
function base64Forms([bytes]: Form): Form[] {
  return [0, 1, 2].map((shift) => {
    const encoded = Buffer.concat([new Uint8Array(shift), bytes]).toString('base64');
    const [start, end] = [(shift * 4) / 3, ((shift + bytes.length) * 4) / 3];
    return [magic(encoded.slice(Math.ceil(start), Math.floor(end)))];
  });
}

function xorForms([bytes]: Form): Form[] {
  return Array.from({ length: 256 }, (_, key) => [bytes.map((byte) => byte ^ key)]);
}

export function patternNeed({ value, modifiers }: Pattern): Prefilter {
  const has = (modifier: string): boolean => modifiers.includes(modifier);
  const hasOwnAlphabet = modifiers.some((modifier) => modifier.startsWith('"'));
  if (hasOwnAlphabet) return NO_PREFILTER;
  const plain = literalsOf(value);
  let forms = has('wide') ? [widen(plain), ...(has('ascii') ? [plain] : [])] : [plain];
  if (has('xor')) forms = forms.flatMap(xorForms);
  if (has('base64') || has('base64wide')) {
    const encoded = forms.flatMap(base64Forms);
    forms = [...(has('base64') ? encoded : []), ...(has('base64wide') ? encoded.map(widen) : [])];
  }
  return atLeast(1, forms.map(formNeed));
}
