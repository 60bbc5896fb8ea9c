import type { Weights } from '../store.ts';
import { oneHot, type Classifier } from './classifier.ts';
import { solveRidge } from './ridge.ts';
import { dot, matrixOf, rowsOf, vectorOf } from './vectors.ts';

/** A uniform draw between plus and minus this has a variance of 1. */
const UNIT_VARIANCE_RANGE = Math.sqrt(3);

function hiddenLayer({ input, offsets }: Weights, row: Float32Array): number[] {
  return rowsOf(input).map((unit, i) => Math.tanh(dot(unit, row) + offsets.values[i]));
}

function transpose(rows: number[][]): number[][] {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

/** An extreme learning machine: a random hidden layer, and an output layer by ridge regression. */
export function elm(units: number, penalty: number): Classifier {
  return {
    fit(examples, random) {
      const width = examples.rows[0].length;
      const draw = (length: number, range: number): number[] =>
        Array.from({ length }, () => (2 * random() - 1) * range);
      const range = UNIT_VARIANCE_RANGE / Math.sqrt(width);
      const layer = {
        input: matrixOf(Array.from({ length: units }, () => draw(width, range))),
        offsets: vectorOf(draw(units, 1)),
      };
      const hidden = transpose(examples.rows.map((row) => hiddenLayer(layer, row)));
      const classes = transpose(oneHot(examples));
      const targets = hidden.map((unit) => classes.map((members) => dot(unit, members)));
      const output = solveRidge(units, (i, j) => dot(hidden[i], hidden[j]), targets, penalty);
      return { ...layer, output: matrixOf(output) };
    },
    score(weights, row) {
      const hidden = hiddenLayer(weights, row);
      return rowsOf(weights.output).map((output) => dot(output, hidden));
    },
  };
}
