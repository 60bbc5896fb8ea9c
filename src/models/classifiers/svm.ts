import type { Classifier } from './classifier.ts';
import { dot, matrixOf, rowsOf, squaredDistance, vectorOf } from './vectors.ts';

const TOLERANCE = 1e-3;
const LEAST_CURVATURE = 1e-12;
const MAX_STEPS = 100_000;

/** Its width suits standardized features. */
function radialKernel(a: Float32Array, b: Float32Array): number {
  return Math.exp(-squaredDistance(a, b) / a.length);
}

function kernelMatrix(rows: Float32Array[]): Float64Array[] {
  const kernel = rows.map(() => new Float64Array(rows.length));
  rows.forEach((row, i) => {
    for (let j = 0; j <= i; j++) kernel[i][j] = kernel[j][i] = radialKernel(row, rows[j]);
  });
  return kernel;
}

/**
 * Sequential minimal optimization on the most violating pair. A coefficient is the example's
 * multiplier times its sign, so it lies between 0 and `cost` times that sign.
 */
function solveDual(
  kernel: Float64Array[],
  signs: number[],
  cost: number,
): { coefficients: Float64Array; bias: number } {
  const coefficients = new Float64Array(signs.length);
  const slopes = Float64Array.from(signs);
  const roomAbove = (i: number): number => Math.max(0, cost * signs[i]) - coefficients[i];
  const roomBelow = (i: number): number => coefficients[i] - Math.min(0, cost * signs[i]);
  for (let step = 0; ; step++) {
    let [up, down] = [-1, -1];
    for (let i = 0; i < signs.length; i++) {
      if (roomAbove(i) > 0 && (up < 0 || slopes[i] > slopes[up])) up = i;
      if (roomBelow(i) > 0 && (down < 0 || slopes[i] < slopes[down])) down = i;
    }
    // All the examples are on one side.
    if (up < 0 || down < 0) return { coefficients, bias: signs[0] };
    const gap = slopes[up] - slopes[down];
    if (gap < TOLERANCE || step === MAX_STEPS) {
      return { coefficients, bias: (slopes[up] + slopes[down]) / 2 };
    }
    const curvature = kernel[up][up] + kernel[down][down] - 2 * kernel[up][down];
    const move = Math.min(
      gap / Math.max(curvature, LEAST_CURVATURE),
      roomAbove(up),
      roomBelow(down),
    );
    coefficients[up] += move;
    coefficients[down] -= move;
    for (let i = 0; i < signs.length; i++) slopes[i] -= move * (kernel[up][i] - kernel[down][i]);
  }
}

/** Each class against the rest, with a radial kernel. Scores are margins. */
export function svm(cost: number): Classifier {
  return {
    fit({ rows, labels, classCount }) {
      const kernel = kernelMatrix(rows);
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
    score({ points, coefficients, bias }, row) {
      const likeness = rowsOf(points).map((point) => radialKernel(point, row));
      return rowsOf(coefficients).map((machine, i) => dot(machine, likeness) + bias.values[i]);
    },
  };
}
