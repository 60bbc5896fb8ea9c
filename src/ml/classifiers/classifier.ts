// The interface of all classifiers, and feature standardization.
import type { Random } from '../random.ts';
import type { Weights } from '../store.ts';
import { vectorOf } from './vectors.ts';

export interface Examples {
  rows: Float32Array[];
  /** From 0 to `classCount` - 1. */
  labels: number[];
  classCount: number;
}

export type Axis = 'features' | 'classes' | 'examples' | 'units' | 'members';

/** A way to learn. All that it learns lies in the weights, so they can be stored as they are. */
export interface Classifier {
  /** The axes of each of its weights. Axes of one name have one length. */
  shapes: Record<string, Axis[]>;
  fit(examples: Examples, random: Random): Weights;
  /** For each row, a score for each class; the highest wins. */
  score(weights: Weights, rows: Float32Array[]): number[][];
}

/** Keeps a feature that hardly moved in training from swamping the rest when it does move. */
const SPREAD_FLOOR = 0.1;
/** A feature that moved less than this counts as constant. */
export const LEAST_SPREAD = 2 ** -40;

export function standardize({ mean, spread }: Weights, row: Float32Array): Float32Array {
  return row.map((value, i) => (value - mean.values[i]) / spread.values[i]);
}

function measureFeatures(rows: Float32Array[]): Weights {
  const [sums, squares] = [0, 0].map(() => new Float64Array(rows[0].length));
  for (const row of rows) {
    for (let i = 0; i < row.length; i++) {
      sums[i] += row[i] / rows.length;
      squares[i] += row[i] ** 2 / rows.length;
    }
  }
  const deviations = squares.map((square, i) => Math.sqrt(Math.max(0, square - sums[i] ** 2)));
  const typical = deviations.toSorted()[Math.floor(deviations.length / 2)];
  const spread = deviations
    .map((deviation) => Math.max(deviation, SPREAD_FLOOR * typical))
    .map((value) => (value > LEAST_SPREAD ? value : 1));
  return { mean: vectorOf(sums), spread: vectorOf(spread) };
}

/** The same classifier over features scaled to mean 0 and deviation 1. */
export function standardized(classifier: Classifier): Classifier {
  return {
    shapes: { mean: ['features'], spread: ['features'], ...classifier.shapes },
    fit(examples, random) {
      const scaling = measureFeatures(examples.rows);
      const rows = examples.rows.map((row) => standardize(scaling, row));
      return { ...scaling, ...classifier.fit({ ...examples, rows }, random) };
    },
    score: (weights, rows) =>
      classifier.score(
        weights,
        rows.map((row) => standardize(weights, row)),
      ),
  };
}

export function oneHot({ labels, classCount }: Omit<Examples, 'rows'>): number[][] {
  return labels.map((label) => Array.from({ length: classCount }, (_, i) => Number(i === label)));
}
