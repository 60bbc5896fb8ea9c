// A one-against-the-rest SVM, for data whose whole kernel matrix fits in memory.
import type { Classifier } from './classifier.ts';
import { dotProducts, gramMatrix, rbfKernel } from './products.ts';
import { solveDual } from './smo.ts';
import { dot, matrixOf, rowsOf, vectorOf } from './vectors.ts';

/** Each class against the rest, with an RBF kernel. Scores are margins. */
export function svm(cost: number): Classifier {
  return {
    shapes: {
      points: ['examples', 'features'],
      coefficients: ['classes', 'examples'],
      bias: ['classes'],
    },
    fit({ rows, labels, classCount }) {
      const kernel = rbfKernel(gramMatrix(rows), rows, rows);
      const machines = Array.from({ length: classCount }, (_, positive) => {
        const signs = labels.map((label) => (label === positive ? 1 : -1));
        return solveDual({ kernelRow: (i) => kernel[i], signs, costs: signs.map(() => cost) });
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
      return rbfKernel(dotProducts(rows, supports), rows, supports).map((kernelRow) =>
        rowsOf(coefficients).map((machine, i) => dot(machine, kernelRow) + bias.values[i]),
      );
    },
  };
}
