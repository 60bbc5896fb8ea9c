// Solves ridge regression's linear system.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** Solves (G + penalty I) X = T for a Gram matrix G, and returns the columns of X. */
export function solveRidge(
  size: number,
  gram: (i: number, j: number) => number,
  targets: number[][],
  penalty: number,
): number[][] {
  const system = new Matrix(size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const value = gram(i, j) + (i === j ? penalty : 0);
      system.set(i, j, value).set(j, i, value);
    }
  }
  return new CholeskyDecomposition(system).solve(new Matrix(targets)).transpose().to2DArray();
}
