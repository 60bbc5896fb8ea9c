import type { Classifier } from './classifier.ts';
import { asSquaredDistances, dotProducts, gramMatrix } from './products.ts';
import { dot, matrixOf, rowsOf, vectorOf } from './vectors.ts';

const TOLERANCE = 1e-3;
const LEAST_CURVATURE = 1e-12;
const STEPS_A_ROUND = 200;
const MAX_ROUNDS = 500;

/** Overwrites the dot products of `a` and `b`. Its width suits standardized features. */
function radialKernel(
  products: Float32Array[],
  a: Float32Array[],
  b: Float32Array[],
): Float32Array[] {
  const width = b[0].length;
  for (const row of asSquaredDistances(products, a, b)) {
    for (let i = 0; i < row.length; i++) row[i] = Math.exp(-row[i] / width);
  }
  return products;
}

/** Along a pair of examples this alike. Each one's likeness to itself is 1. */
function curvatureAt(likeness: number): number {
  return Math.max(2 - 2 * likeness, LEAST_CURVATURE);
}

/**
 * Sequential minimal optimization, a pair at a time. A coefficient is the example's
 * multiplier times its sign, so it lies between 0 and `cost` times that sign.
 */
function solveDual(
  kernel: Float32Array[],
  signs: number[],
  cost: number,
): { coefficients: Float64Array; bias: number } {
  const coefficients = new Float64Array(signs.length);
  const slopes = Float64Array.from(signs);
  const ceilings = slopes.map((sign) => Math.max(0, cost * sign));
  const floors = slopes.map((sign) => Math.min(0, cost * sign));
  const all = Int32Array.from(signs.keys());

  const worstPair = (
    among: Int32Array,
  ): { up: number; down: number; high: number; low: number } => {
    let [up, down, high, low] = [-1, -1, -Infinity, Infinity];
    for (let at = 0; at < among.length; at++) {
      const i = among[at];
      if (slopes[i] > high && coefficients[i] < ceilings[i]) high = slopes[(up = i)];
      if (slopes[i] < low && coefficients[i] > floors[i]) low = slopes[(down = i)];
    }
    return { up, down, high, low };
  };
  // The partner that gains most, as in LIBSVM: far fewer steps where classes overlap.
  const bestPartner = (among: Int32Array, up: number): number => {
    const row = kernel[up];
    let [partner, most] = [-1, 0];
    for (let at = 0; at < among.length; at++) {
      const i = among[at];
      const gap = slopes[up] - slopes[i];
      if (gap <= 0 || coefficients[i] <= floors[i]) continue;
      const gain = (gap * gap) / curvatureAt(row[i]);
      if (gain > most) [partner, most] = [i, gain];
    }
    return partner;
  };
  const lowerSlopes = (among: Int32Array, row: Float32Array, move: number): void => {
    for (let at = 0; at < among.length; at++) slopes[among[at]] -= move * row[among[at]];
  };
  const improve = (active: Int32Array): void => {
    for (let step = 0; step < STEPS_A_ROUND; step++) {
      const { up, high, low } = worstPair(active);
      if (high - low < TOLERANCE) return;
      const down = bestPartner(active, up);
      const move = Math.min(
        (high - slopes[down]) / curvatureAt(kernel[up][down]),
        ceilings[up] - coefficients[up],
        coefficients[down] - floors[down],
      );
      coefficients[up] += move;
      coefficients[down] -= move;
      lowerSlopes(active, kernel[up], move);
      lowerSlopes(active, kernel[down], -move);
    }
  };

  // Most examples soon come to rest at a bound. A round leaves those out, and then catches them up.
  for (let round = 0; ; round++) {
    const { up, down, high, low } = worstPair(all);
    // All the examples are on one side.
    if (up < 0 || down < 0) return { coefficients, bias: signs[0] };
    if (high - low < TOLERANCE || round === MAX_ROUNDS)
      return { coefficients, bias: (high + low) / 2 };
    const mayMove = (i: number): boolean =>
      (slopes[i] >= low && coefficients[i] < ceilings[i]) ||
      (slopes[i] <= high && coefficients[i] > floors[i]);
    const [active, resting] = [all.filter(mayMove), all.filter((i) => !mayMove(i))];
    const before = coefficients.slice();
    improve(active);
    for (const i of active) {
      if (coefficients[i] !== before[i])
        lowerSlopes(resting, kernel[i], coefficients[i] - before[i]);
    }
  }
}

/** Each class against the rest, with a radial kernel. Scores are margins. */
export function svm(cost: number): Classifier {
  return {
    shapes: {
      points: ['examples', 'features'],
      coefficients: ['classes', 'examples'],
      bias: ['classes'],
    },
    fit({ rows, labels, classCount }) {
      const kernel = radialKernel(gramMatrix(rows), rows, rows);
      const machines = Array.from({ length: classCount }, (_, positive) => {
        const signs = labels.map((label) => (label === positive ? 1 : -1));
        return solveDual(kernel, signs, cost);
      });
      const supports = (_: unknown, i: number): boolean =>
        machines.some(({ coefficients }) => coefficients[i] !== 0);
      return {
        points: matrixOf(rows.filter(supports)),
        coefficients: matrixOf(machines.map(({ coefficients }) => coefficients.filter(supports))),
        bias: vectorOf(machines.map(({ bias }) => bias)),
      };
    },
    score({ points, coefficients, bias }, rows) {
      const supports = rowsOf(points);
      return radialKernel(dotProducts(rows, supports), rows, supports).map((likeness) =>
        rowsOf(coefficients).map((machine, i) => dot(machine, likeness) + bias.values[i]),
      );
    },
  };
}
