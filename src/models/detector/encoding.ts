// Encodes a header as the input of the detector's networks.
import { quantile } from 'simple-statistics';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import { INPUTS } from './inputs.ts';

export const CHANNELS = 8;

/** Extreme values would flatten the first and the last channel. */
const OUTLIERS = 0.005;
/** One common value, such as 0, may take up no more than this share of the quantiles. */
const COMMONEST_VALUE = 0.15;

function knotsOf(values: number[]): number[] {
  const copies = new Map<number, number>();
  const thinned = values.filter((value) => {
    const count = (copies.get(value) ?? 0) + 1;
    copies.set(value, count);
    return count <= Math.max(1, COMMONEST_VALUE * values.length);
  });
  const places = Array.from({ length: CHANNELS + 1 }, (_, i) =>
    Math.min(1 - OUTLIERS, Math.max(OUTLIERS, i / CHANNELS)),
  );
  return [...new Set(quantile(thinned, places))];
}

/** For each input, the quantiles between which its channels rise. Flags have none. */
export function fitKnots(headers: HeaderVector[]): number[][] {
  return INPUTS.map((input) => ('amount' in input ? knotsOf(headers.map(input.amount)) : []));
}

/**
 * Eight channels for each input. A flag is -1 or 1. An amount's channel i rises from -1 to 1
 * between its knots i and i + 1. Channels left over stay 0.
 */
export function encode(knots: number[][], header: HeaderVector): Float32Array {
  const values = new Float32Array(INPUTS.length * CHANNELS);
  INPUTS.forEach((input, position) => {
    const start = position * CHANNELS;
    if ('flags' in input) {
      return input.flags(header).forEach((set, i) => (values[start + i] = set ? 1 : -1));
    }
    const [amount, edges] = [input.amount(header), knots[position]];
    for (let i = 0; i + 1 < edges.length; i++) {
      const progress = (amount - edges[i]) / (edges[i + 1] - edges[i]);
      values[start + i] = 2 * Math.min(1, Math.max(0, progress)) - 1;
    }
  });
  return values;
}
