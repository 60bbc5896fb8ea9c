// Searches a file for one segment of a YARA string.
import { eachBlock, kernels, withState } from '../../../bytes/kernels.ts';
import type { MaskedByte, Segment } from './segments.ts';

/** The start of a longer segment is enough. Comparing it at every place of a file stays cheap. */
const MAX_COMPARED_BYTES = 64;

/** Zeros and padding are everywhere, so other fixed bytes tell places apart best. */
function rarity({ value, mask }: MaskedByte): number {
  if (mask === 0) return 0;
  return (mask < 0xdf ? 1 : 2) + Number(![0, 0xcc, 0xff].includes(value));
}

export function hasSegment(file: Uint8Array, segment: Segment): boolean {
  const start = segment.bytes.findIndex(({ mask }) => mask !== 0);
  if (start < 0) return true;
  const bytes = segment.bytes.slice(start, start + MAX_COMPARED_BYTES);
  const rarities = bytes.map(rarity);
  const best = Math.max(...rarities);
  const [first, last] = [rarities.indexOf(best), rarities.lastIndexOf(best)];
  const state = Uint8Array.of(...bytes.map(({ value }) => value), ...bytes.map(({ mask }) => mask));
  let lacking = segment.times ?? 1;
  return withState(state, () =>
    eachBlock(file, (length, offset) => {
      const lead = Math.min(offset, bytes.length - 1);
      lacking -= kernels().countMasked(length, lead, bytes.length, first, last, lacking);
      return lacking === 0;
    }),
  );
}
