// Standardizes a table's columns.
import { deviation, mean } from 'd3-array';
import type { DistinctRow } from './distinct-row.ts';

/** One number for each column, with mean 0 and deviation 1 in training. */
export interface Scaling {
  /** `z-scores` is the paper's; `logs` first takes the signed logarithm. */
  type: 'z-scores' | 'logs';
  columns: { mean: number; deviation: number }[];
}

/** Sizes and addresses span twenty powers of ten, so a z-score alone leaves most of them equal. */
export const signedLog = (value: number): number => Math.sign(value) * Math.log1p(Math.abs(value));

const prepared = (type: Scaling['type'], value: number): number =>
  type === 'logs' ? signedLog(value) : value;

export function fitScaling(type: Scaling['type'], samples: DistinctRow[]): Scaling {
  const rows = samples.flatMap(({ values, copies }) =>
    new Array<Float64Array>(copies).fill(values),
  );
  const columns = Array.from(rows[0], (_, column) => {
    const values = rows.map((row) => prepared(type, row[column]));
    return { mean: mean(values) ?? 0, deviation: deviation(values) || 1 };
  });
  return { type, columns };
}

export function scale({ type, columns }: Scaling, values: Float64Array): Float32Array {
  const input = new Float32Array(columns.length);
  columns.forEach((column, i) => {
    input[i] = (prepared(type, values[i]) - column.mean) / column.deviation;
  });
  return input;
}
