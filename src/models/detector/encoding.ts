import { mean, quantile, standardDeviation } from 'simple-statistics';
import { HEADER_FIELDS, type HeaderVector } from '../../core/pe/header-vector.ts';
import { INPUTS } from './inputs.ts';

export const QUANTILE_CHANNELS = 8;

/** How a header becomes the network's input. It is fitted to training rows and saved with the model. */
export type Encoding =
  | { type: 'z-scores'; means: number[]; deviations: number[] }
  | { type: 'quantiles'; knots: number[][] };

/** The header paper's input: one channel of standardised raw fields. */
export function fitZScores(headers: HeaderVector[]): Encoding {
  const columns = HEADER_FIELDS.map((name) => headers.map((header) => header[name]));
  return {
    type: 'z-scores',
    means: columns.map((column) => mean(column)),
    deviations: columns.map((column) => standardDeviation(column) || 1),
  };
}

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
  const places = Array.from({ length: QUANTILE_CHANNELS + 1 }, (_, i) =>
    Math.min(1 - OUTLIERS, Math.max(OUTLIERS, i / QUANTILE_CHANNELS)),
  );
  return [...new Set(quantile(thinned, places))];
}

export function fitQuantiles(headers: HeaderVector[]): Encoding {
  const knots = INPUTS.map((input) =>
    'amount' in input ? knotsOf(headers.map(input.amount)) : [],
  );
  return { type: 'quantiles', knots };
}

/** Channel i rises from -1 to 1 between knots i and i + 1. Unused channels stay 0. */
function ramps(value: number, knots: number[]): number[] {
  return knots.slice(1).map((end, i) => {
    const progress = (value - knots[i]) / (end - knots[i]);
    return 2 * Math.min(1, Math.max(0, progress)) - 1;
  });
}

export function encode(encoding: Encoding, header: HeaderVector): Float32Array {
  if (encoding.type === 'z-scores') {
    const { means, deviations } = encoding;
    return Float32Array.from(HEADER_FIELDS, (name, i) => (header[name] - means[i]) / deviations[i]);
  }
  const values = new Float32Array(INPUTS.length * QUANTILE_CHANNELS);
  INPUTS.forEach((input, i) => {
    const channels =
      'amount' in input
        ? ramps(input.amount(header), encoding.knots[i])
        : input.flags(header).map((set) => (set ? 1 : -1));
    values.set(channels, i * QUANTILE_CHANNELS);
  });
  return values;
}
