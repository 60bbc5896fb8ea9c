import type { HeaderField, HeaderVector } from '../../core/pe/header-vector.ts';
import { MACHINE } from '../../core/pe/kind.ts';

/** Changed inputs mean a new id, and a model trained on the old ones is refused. */
export const INPUTS_ID = 'header-inputs@1';

/** One position of the network's input: an amount on a log scale, or up to eight flags. */
export type Input =
  { amount(header: HeaderVector): number } | { flags(header: HeaderVector): boolean[] };

const logRatio = (part: number, whole: number): number => Math.log((part + 1) / (whole + 1));
const field = (name: HeaderField): Input => ({ amount: (h) => Math.log1p(h[name]) });
const bits = (name: HeaderField, positions: number[]): Input => ({
  flags: (h) => positions.map((bit) => ((h[name] >>> bit) & 1) === 1),
});

export const declaredSize = (h: HeaderVector): number =>
  h.SizeOfCode + h.SizeOfInitializedData + h.SizeOfUninitializedData;

/** 0 at the start of the code and 1 at its end. */
export const entryPlace = (h: HeaderVector): number =>
  (h.AddressOfEntryPoint - h.BaseOfCode) / Math.max(1, h.SizeOfCode);

/** Related inputs are neighbours, so that one window of the convolution sees them together. */
export const INPUTS: Input[] = [
  bits('Characteristics', [0, 2, 3, 5, 7, 8, 9, 13]),
  field('MajorLinkerVersion'),
  field('MinorLinkerVersion'),
  field('SizeOfCode'),
  { amount: (h) => logRatio(h.SizeOfCode, h.SizeOfImage) },
  { flags: (h) => [h.Machine === MACHINE.x64] },
];
