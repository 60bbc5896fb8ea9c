// Kernel ridge regression for examples that are sets.
import type { Weights } from '../store.ts';
import { oneHot, type Classifier } from './classifier.ts';
import { solveRidge } from './ridge.ts';
import { dot, matrixOf, rowsOf, vectorOf } from './vectors.ts';

/** The cosine of two sets, each a sorted list of its members. */
function overlap(a: Float32Array, b: Float32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const order = a[i] - b[j];
    if (order === 0) shared++;
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return shared && shared / Math.sqrt(a.length * b.length);
}

function setsOf({ members, sizes }: Weights): Float32Array[] {
  let end = 0;
  return Array.from(sizes.values, (size) => members.values.subarray(end, (end += size)));
}

/**
 * Kernel ridge regression over sets, with their overlap to the `power` as the kernel. A score is
 * near 1 for a set like a class's own, and all are near 0 for one that is like no example.
 */
export function setRidge(power: number, penalty: number): Classifier {
  const kernel = (a: Float32Array, b: Float32Array): number => overlap(a, b) ** power;
  return {
    shapes: { members: ['members'], sizes: ['examples'], coefficients: ['classes', 'examples'] },
    fit(examples) {
      const { rows } = examples;
      const gram = (i: number, j: number): number => kernel(rows[i], rows[j]);
      return {
        members: vectorOf(rows.flatMap((row) => [...row])),
        sizes: vectorOf(rows.map((row) => row.length)),
        coefficients: matrixOf(solveRidge(rows.length, gram, oneHot(examples), penalty)),
      };
    },
    score(weights, rows) {
      const sets = setsOf(weights);
      return rows.map((row) => {
        const kernelRow = sets.map((set) => kernel(set, row));
        return rowsOf(weights.coefficients).map((coefficients) => dot(coefficients, kernelRow));
      });
    },
  };
}
