// Encodes a table's row as a network's input.
// A header field is part amount, part code. One z-score shows neither well, so a network gets
// several channels for each column: ramps, marks for the commonest values, and the evidence.
import { range, rollups } from 'd3-array';
import {
  EVIDENCE_CHANNELS,
  gatherEvidence,
  targetEncode,
  targetEncodeOutOfFold,
  type Evidence,
} from './evidence.ts';
import type { DistinctRow } from './distinct-row.ts';
import { signedLog } from './scaling.ts';

export const RAMPS = 8;
export const MARKS = 4;
export const CHANNELS = RAMPS + MARKS + EVIDENCE_CHANNELS;
/** Extreme values would flatten the first and the last ramp. */
const OUTLIERS = 0.005;
/** Brings a centred channel of zeros and ones to a deviation of about 1. */
const GAIN = 2;

export interface Channels {
  type: 'channels';
  columns: {
    /** Ascending signed logarithms. Ramp i rises from 0 to 1 between knots i and i + 1. */
    knots: number[];
    commonest: number[];
  }[];
  evidence: Evidence;
  /** Each channel's mean in training. */
  centres: number[];
}

function describeColumn(values: number[]): Channels['columns'][number] {
  const counts = rollups(
    values,
    ({ length }) => length,
    (value) => value,
  ).sort((a, b) => a[0] - b[0]);
  // One common value, such as 0, may take up no more than one ramp's share of the quantiles.
  const most = Math.ceil(values.length / RAMPS);
  const thinned = counts.flatMap(([value, count]) =>
    new Array<number>(Math.min(count, most)).fill(value),
  );
  const quantile = (i: number): number =>
    thinned[
      Math.round(Math.min(1 - OUTLIERS, Math.max(OUTLIERS, i / RAMPS)) * (thinned.length - 1))
    ];
  const knots =
    counts.length <= RAMPS + 1 ? counts.map(([value]) => value) : range(RAMPS + 1).map(quantile);
  const repeated = counts.filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  return {
    knots: [...new Set(knots.map(signedLog))],
    commonest: repeated.slice(0, MARKS).map(([value]) => value),
  };
}

/** Columns x `CHANNELS` numbers. `targetEncoded` is for training samples only. */
export function toChannels(
  { columns, evidence, centres }: Channels,
  values: Float64Array,
  targetEncoded = targetEncode(evidence, values),
): Float32Array {
  const input = new Float32Array(centres.length);
  columns.forEach(({ knots, commonest }, column) => {
    const [start, amount] = [column * CHANNELS, signedLog(values[column])];
    for (let i = 0; i + 1 < knots.length && amount > knots[i]; i++) {
      input[start + i] = Math.min(1, (amount - knots[i]) / (knots[i + 1] - knots[i]));
    }
    const mark = commonest.indexOf(values[column]);
    if (mark >= 0) input[start + RAMPS + mark] = 1;
    for (let i = 0; i < EVIDENCE_CHANNELS; i++) {
      input[start + RAMPS + MARKS + i] = targetEncoded[column * EVIDENCE_CHANNELS + i];
    }
  });
  for (let i = 0; i < input.length; i++) input[i] = GAIN * (input[i] - centres[i]);
  return input;
}

/** `inputOf` gives a training sample's input, by its place; holding them all would take more memory. */
export function fitChannels(samples: DistinctRow[]): {
  encoding: Channels;
  inputOf: (sample: number) => Float32Array;
} {
  const columns = Array.from(samples[0].values, (_, column) =>
    describeColumn(samples.map(({ values }) => values[column])),
  );
  const evidence = gatherEvidence(samples);
  const targetEncoded = targetEncodeOutOfFold(evidence, samples);
  const centres = new Array<number>(columns.length * CHANNELS).fill(0);
  const encoding: Channels = { type: 'channels', columns, evidence, centres };
  const inputOf = (i: number): Float32Array =>
    toChannels(encoding, samples[i].values, targetEncoded[i]);
  const sums = new Float64Array(centres.length);
  for (const sample of samples.keys()) {
    const input = inputOf(sample);
    for (let i = 0; i < sums.length; i++) sums[i] += input[i];
  }
  encoding.centres = Array.from(sums, (total) => total / GAIN / samples.length);
  return { encoding, inputOf };
}
