// Finds in one pass which of very many n-grams a file contains, in either letter case.
import { eachBlock, integersAt, KernelStream, kernels, reserve } from '../../../bytes/kernels.ts';
import { allOf, type Prefilter } from './prefilter.ts';
import { literalsOf, type Form } from './segments.ts';

const GRAM_SIZES = [8, 4, 2];
const GRAMS_PER_STRING = 4;
const KEY_BYTES = 4;
const SLOT_BYTES = 8;

function gramKey(gram: Uint8Array): number {
  eachBlock(gram, () => undefined);
  return kernels().gramKey(gram.length);
}

function gramsOf(literal: Uint8Array): Uint8Array[] {
  const size = GRAM_SIZES.find((size) => size <= literal.length);
  if (!size) return [];
  return Array.from({ length: Math.ceil(literal.length / size) }, (_, i) =>
    literal.subarray(Math.min(i * size, literal.length - size)).subarray(0, size),
  );
}

/** The rarest n-grams of one form of a string. */
export function gramPrefilter(form: Form): Prefilter {
  const all = literalsOf(form).flatMap(gramsOf);
  // Pairs occur all over a program, which slows the search, so they are a last resort.
  const longer = all.filter(({ length }) => length > 2);
  // Grams of many different bytes are the rare ones.
  const ranked = (longer.length > 0 ? longer : all)
    .map((gram) => ({ key: gramKey(gram), variety: new Set(gram).size }))
    .sort((a, b) => b.variety - a.variety);
  return allOf([...new Set(ranked.map(({ key }) => key))].slice(0, GRAMS_PER_STRING));
}

export class GramSet {
  private readonly bits: number;
  /** Addresses in the kernels' memory. */
  private readonly set: number;
  private readonly found: number;
  private searches = 0;

  constructor(keys: number[]) {
    const { addGram, GRAM_FILTER_BYTES } = kernels();
    // At most half of the slots are in use.
    this.bits = Math.ceil(Math.log2(keys.length + 1)) + 1;
    this.set = reserve(GRAM_FILTER_BYTES.value + SLOT_BYTES * 2 ** this.bits);
    this.found = reserve(KEY_BYTES * keys.length);
    for (const key of keys) addGram(this.set, this.bits, key);
  }

  /** The keys of the set that these bytes contain. */
  findIn(bytes: Uint8Array): number[] {
    const search = ++this.searches;
    let end = this.found;
    new KernelStream().feed(bytes, (length) => {
      end = kernels().findGrams(length, this.set, this.bits, search, end);
    });
    end = kernels().findPairGrams(this.set, this.bits, search, end);
    return Array.from(integersAt((end - this.found) / KEY_BYTES, this.found));
  }
}
