// The byte textures that synthetic files are made of.
import { BYTE_VALUES } from '../../bytes/byte-counts.ts';
import type { Random } from '../../ml/random.ts';

const WORDS = 'the quick lens shows each byte as one grey dot in a long row of harmless text'.split(
  ' ',
);
const SHARE_OF_ZEROS = 0.85;

/** Makes `length` bytes of one texture. None of them is code that does anything. */
export type Filling = (length: number, random: Random) => Uint8Array;

const below = (limit: number, random: Random): number => Math.floor(random() * limit);

/** Like packed or encrypted data. */
export const noise: Filling = (length, random) =>
  new Uint8Array(length).map(() => below(BYTE_VALUES, random));

export const text: Filling = (length, random) => {
  let words = '';
  while (words.length < length) words += `${WORDS[below(WORDS.length, random)]} `;
  return new TextEncoder().encode(words.slice(0, length));
};

/** Like mostly empty tables. */
export const sparse: Filling = (length, random) =>
  noise(length, random).map((byte) => (random() < SHARE_OF_ZEROS ? 0 : byte));

/** Grey levels that follow `shade` of the offset, with `grain` levels of noise. */
function shaded(shade: (offset: number) => number, grain: number): Filling {
  return (length, random) => new Uint8Array(length).map((_, i) => shade(i) + below(grain, random));
}

/** Like fixed-size records, which line up in columns. */
export const records = shaded((i) => (i % 32 < 16 ? 16 : 200), 40);
/** Like a bitmap with a gradient. */
export const ramp = shaded((i) => (i % 256) * 0.8, 24);
/** Like sound samples. */
export const waves = shaded((i) => 112 + 90 * Math.sin(i / 700), 32);

/** Stripes of a random width and brightness, so that no two draws look alike. */
export function oddPattern(random: Random): Filling {
  const period = Math.round(2 ** (2 + 11 * random()));
  const shades = [below(190, random), below(190, random)];
  return shaded((i) => shades[Math.floor(i / period) % 2], 24 + below(40, random));
}
