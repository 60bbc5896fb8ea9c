// A two-class SVM for tables that are too long for a whole kernel matrix.
import { MIB } from '../../common/sizes.ts';
import { solveDual } from '../classifiers/smo.ts';
import { matrixOf, rowsOf, squaredDistance, vectorOf } from '../classifiers/vectors.ts';
import type { Weights } from '../store.ts';
import type { EncodedRow } from './distinct-row.ts';

/** Time grows with the square of the samples. */
export const MAX_SVM_SAMPLES = 25_000;
const CACHE_BYTES = 256 * MIB;
/** No standardized row comes near a point with this in every column. */
const FAR_AWAY = 2 ** 100;

/** The RBF kernel, with a width that suits standardized columns. */
function kernel(a: Float32Array, b: Float32Array): number {
  return Math.exp(-squaredDistance(a, b) / a.length);
}

/** Rows of the kernel matrix on demand. When memory is full, the longest unused one goes. */
function kernelRows(samples: EncodedRow[]): (i: number) => Float32Array {
  const capacity = CACHE_BYTES / (Float32Array.BYTES_PER_ELEMENT * samples.length);
  const cache = new Map<number, Float32Array>();
  return (i) => {
    let row = cache.get(i);
    if (!row) {
      row = new Float32Array(samples.length);
      for (let j = 0; j < row.length; j++) row[j] = kernel(samples[i].input, samples[j].input);
    }
    cache.delete(i);
    cache.set(i, row);
    if (cache.size > capacity) cache.delete(cache.keys().next().value as number);
    return row;
  };
}

/**
 * `report` hears how near the end is. A saved model has no field for the bias, and takes the sum of
 * its coefficients for it. The support vectors' sum to 0, so one more point, far away, carries it.
 */
export function fitSvm(
  samples: EncodedRow[],
  cost: number,
  report: (done: number) => void,
): Weights {
  const { coefficients, bias } = solveDual({
    kernelRow: kernelRows(samples),
    signs: samples.map(({ label }) => 2 * label - 1),
    costs: samples.map(({ copies }) => cost * copies),
    onRound: report,
  });
  const supports = samples.filter((_, i) => coefficients[i] !== 0).map(({ input }) => input);
  return {
    points: matrixOf([...supports, samples[0].input.map(() => FAR_AWAY)]),
    coefficients: vectorOf([...coefficients.filter((coefficient) => coefficient !== 0), bias]),
  };
}

/** Gives an input's margin, which is positive for malware. */
export function svmMargin({ points, coefficients }: Weights): (input: Float32Array) => number {
  const supports = rowsOf(points);
  return (input) =>
    supports.reduce(
      (sum, point, i) => sum + coefficients.values[i] * (kernel(point, input) + 1),
      0,
    );
}
