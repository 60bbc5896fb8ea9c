// The texture paper's extreme learning machine.
import type { Weights } from '../store.ts';
import { oneHot, type Classifier } from './classifier.ts';
import { columnsOf, dotProducts } from './products.ts';
import { solveRidge } from './ridge.ts';
import { dot, matrixOf, rowsOf, vectorOf } from './vectors.ts';

/** A uniform draw between plus and minus this has a variance of 1. */
const UNIT_VARIANCE_RANGE = Math.sqrt(3);

function hiddenLayer({ input, offsets }: Weights, rows: Float32Array[]): Float32Array[] {
  return dotProducts(rows, rowsOf(input)).map((sums) =>
    sums.map((sum, unit) => Math.tanh(sum + offsets.values[unit])),
  );
}

/** An extreme learning machine: a random hidden layer, and an output layer by ridge regression. */
export function elm(units: number, penalty: number): Classifier {
  return {
    shapes: { input: ['units', 'features'], offsets: ['units'], output: ['classes', 'units'] },
    fit(examples, random) {
      const width = examples.rows[0].length;
      const draw = (length: number, range: number): number[] =>
        Array.from({ length }, () => (2 * random() - 1) * range);
      const range = UNIT_VARIANCE_RANGE / Math.sqrt(width);
      const layer = {
        input: matrixOf(Array.from({ length: units }, () => draw(width, range))),
        offsets: vectorOf(draw(units, 1)),
      };
      const hidden = columnsOf(hiddenLayer(layer, examples.rows));
      const classes = columnsOf(oneHot(examples));
      const targets = hidden.map((unit) => classes.map((members) => dot(unit, members)));
      // In double precision: units over a few features are nearly dependent.
      const output = solveRidge(units, (i, j) => dot(hidden[i], hidden[j]), targets, penalty);
      return { ...layer, output: matrixOf(output) };
    },
    score: (weights, rows) =>
      hiddenLayer(weights, rows).map((hidden) =>
        rowsOf(weights.output).map((output) => dot(output, hidden)),
      ),
  };
}
