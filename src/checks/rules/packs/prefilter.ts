// What a file must have for a rule to match it, as a tree of simple tests.
import type { Segment } from './segments.ts';

/** The key of an n-gram or of a file's start, or a fact of a program, such as `imphash:…`. */
export type Clue = number | string;
export type Test = Clue | Segment | { maxSize: number };
/** One test, or `[n, ...prefilters]`: at least n of those must be met. */
export type Prefilter = Test | [number, ...Prefilter[]];

export const NO_PREFILTER: Prefilter = [0];

export function atLeast(count: number, prefilters: Prefilter[]): Prefilter {
  const real = prefilters.filter((one) => one !== NO_PREFILTER);
  const lacking = count - (prefilters.length - real.length);
  if (lacking <= 0) return NO_PREFILTER;
  return real.length === 1 && lacking === 1 ? real[0] : [lacking, ...real];
}

export const allOf = (prefilters: Prefilter[]): Prefilter => atLeast(prefilters.length, prefilters);

/** Makes the tests in order, and no more of them than it takes to know. */
export function isMet(prefilter: Prefilter, passes: (test: Test) => boolean): boolean {
  if (!Array.isArray(prefilter)) return passes(prefilter);
  let lacking = prefilter[0];
  for (let i = 1; lacking > 0 && i + lacking <= prefilter.length; i++) {
    if (isMet(prefilter[i], passes)) lacking--;
  }
  return lacking === 0;
}

/** Stands for a file's first two bytes, such as "MZ". It is negative, so no n-gram has it. */
export function startKey([first = 0, second = 0]: Uint8Array): number {
  return -1 - (first << 8) - second;
}

export const IS_PE = startKey(Uint8Array.of(0x4d, 0x5a));
