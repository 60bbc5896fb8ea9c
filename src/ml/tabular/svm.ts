// An SVM for tables too long for a whole kernel matrix. Its bias is a constant added to the kernel,
// as in LIBLINEAR, so one multiplier can move at a time, and only support vectors need their rows.
import { MIB } from '../../common/sizes.ts';
import { matrixOf, rowsOf, squaredDistance, vectorOf } from '../classifiers/vectors.ts';
import type { Weights } from '../store.ts';
import type { Encoded } from './sample.ts';

/** Time grows with the square of the samples. */
export const MAX_SVM_SAMPLES = 25_000;
const CACHE_BYTES = 256 * MIB;
const TOLERANCE = 0.01;
const MAX_STEPS = 200_000;
const STEPS_A_REPORT = 1000;

/** Radial, with a width that suits standardised columns, plus the bias's constant. */
function kernel(a: Float32Array, b: Float32Array): number {
  return Math.exp(-squaredDistance(a, b) / a.length) + 1;
}

/** Rows of the kernel matrix on demand. When memory is full, the longest unused one goes. */
function kernelRows(samples: Encoded[]): (i: number) => Float32Array {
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

/** Coordinate descent on the dual, the worst violator first. `report` hears how near the end is. */
export function fitSvm(samples: Encoded[], cost: number, report: (done: number) => void): Weights {
  const rowOf = kernelRows(samples);
  // A coefficient is a multiplier times its sample's sign.
  const coefficients = new Float64Array(samples.length);
  const highest = Float64Array.from(samples, ({ label, copies }) => label * cost * copies);
  const lowest = Float64Array.from(samples, ({ label, copies }) => (label - 1) * cost * copies);
  const slopes = Float64Array.from(samples, ({ label }) => 2 * label - 1);
  let done = 0;
  for (let step = 0, chosen = 0, worst = 1; worst > TOLERANCE && step < MAX_STEPS; step++) {
    done = Math.max(done, Math.log(worst) / Math.log(TOLERANCE));
    if (step % STEPS_A_REPORT === 0) report(done);
    const row = rowOf(chosen);
    const wanted = coefficients[chosen] + slopes[chosen] / row[chosen];
    const allowed = Math.min(highest[chosen], Math.max(lowest[chosen], wanted));
    const move = allowed - coefficients[chosen];
    coefficients[chosen] = allowed;
    worst = 0;
    for (let i = 0; i < slopes.length; i++) {
      const slope = (slopes[i] -= move * row[i]);
      if (Math.abs(slope) > worst && coefficients[i] !== (slope > 0 ? highest[i] : lowest[i])) {
        worst = Math.abs(slope);
        chosen = i;
      }
    }
  }
  return {
    points: matrixOf(samples.filter((_, i) => coefficients[i] !== 0).map(({ input }) => input)),
    coefficients: vectorOf(coefficients.filter((coefficient) => coefficient !== 0)),
  };
}

/** Gives an input's margin, which is positive for malware. */
export function svmMargin({ points, coefficients }: Weights): (input: Float32Array) => number {
  const supports = rowsOf(points);
  return (input) =>
    supports.reduce((sum, point, i) => sum + coefficients.values[i] * kernel(point, input), 0);
}
