// Solves a support vector machine's dual problem by sequential minimal optimization, as LIBSVM does.

const TOLERANCE = 1e-3;
/** Keeps the step finite between two examples that are the same. */
const LEAST_CURVATURE = 1e-12;
const STEPS_A_ROUND = 200;
const MAX_ROUNDS = 500;

export interface DualProblem {
  /** One row of an RBF kernel's matrix, whose diagonal is 1. */
  kernelRow(example: number): Float32Array;
  /** For each example, 1 or -1. */
  signs: number[];
  /** For each example, the penalty C. */
  costs: number[];
  /** Hears roughly how near the end is, from 0 to 1. */
  onRound?(done: number): void;
}

export interface DualSolution {
  /** Each example's Lagrange multiplier times its sign. Those of support vectors are not 0. */
  coefficients: Float64Array;
  bias: number;
}

/** The objective's second derivative as one coefficient rises and another falls by as much. */
function curvatureOf(kernelValue: number): number {
  return Math.max(2 - 2 * kernelValue, LEAST_CURVATURE);
}

export function solveDual({ kernelRow, signs, costs, onRound }: DualProblem): DualSolution {
  const coefficients = new Float64Array(signs.length);
  const gradient = Float64Array.from(signs);
  const ceilings = gradient.map((sign, i) => Math.max(0, costs[i] * sign));
  const floors = gradient.map((sign, i) => Math.min(0, costs[i] * sign));
  const all = Int32Array.from(signs.keys());

  // The highest gradient of a coefficient that may rise, and the lowest of one that may fall.
  // The solution is optimal when the two meet.
  const maximalViolatingPair = (
    among: Int32Array,
  ): { up: number; down: number; high: number; low: number } => {
    let [up, down, high, low] = [-1, -1, -Infinity, Infinity];
    for (let at = 0; at < among.length; at++) {
      const i = among[at];
      if (gradient[i] > high && coefficients[i] < ceilings[i]) high = gradient[(up = i)];
      if (gradient[i] < low && coefficients[i] > floors[i]) low = gradient[(down = i)];
    }
    return { up, down, high, low };
  };
  // Second-order selection: the partner that gains most takes far fewer steps where classes overlap.
  const bestPartner = (among: Int32Array, up: number, row: Float32Array): number => {
    let [partner, most] = [-1, 0];
    for (let at = 0; at < among.length; at++) {
      const i = among[at];
      const gap = gradient[up] - gradient[i];
      if (gap <= 0 || coefficients[i] <= floors[i]) continue;
      const gain = (gap * gap) / curvatureOf(row[i]);
      if (gain > most) [partner, most] = [i, gain];
    }
    return partner;
  };
  const updateGradient = (among: Int32Array, row: Float32Array, change: number): void => {
    for (let at = 0; at < among.length; at++) gradient[among[at]] -= change * row[among[at]];
  };
  const optimize = (active: Int32Array): void => {
    for (let step = 0; step < STEPS_A_ROUND; step++) {
      const { up, high, low } = maximalViolatingPair(active);
      if (high - low < TOLERANCE) return;
      const row = kernelRow(up);
      const down = bestPartner(active, up, row);
      const change = Math.min(
        (high - gradient[down]) / curvatureOf(row[down]),
        ceilings[up] - coefficients[up],
        coefficients[down] - floors[down],
      );
      coefficients[up] += change;
      coefficients[down] -= change;
      updateGradient(active, row, change);
      updateGradient(active, kernelRow(down), -change);
    }
  };

  // Shrinking: most coefficients soon settle at a bound, so a round leaves them out, and brings
  // their gradients up to date afterwards.
  for (let round = 0, done = 0; ; round++) {
    const { up, down, high, low } = maximalViolatingPair(all);
    // All the examples have one sign.
    if (up < 0 || down < 0) return { coefficients, bias: signs[0] };
    if (high - low < TOLERANCE || round === MAX_ROUNDS) {
      return { coefficients, bias: (high + low) / 2 };
    }
    onRound?.((done = Math.max(done, Math.log(high - low) / Math.log(TOLERANCE))));
    const mayChange = (i: number): boolean =>
      (gradient[i] >= low && coefficients[i] < ceilings[i]) ||
      (gradient[i] <= high && coefficients[i] > floors[i]);
    const [active, settled] = [all.filter(mayChange), all.filter((i) => !mayChange(i))];
    const before = coefficients.slice();
    optimize(active);
    for (const i of active.filter((i) => coefficients[i] !== before[i])) {
      updateGradient(settled, kernelRow(i), coefficients[i] - before[i]);
    }
  }
}
