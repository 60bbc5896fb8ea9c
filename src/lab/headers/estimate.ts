// Estimates how long a header run will take.
import { sum } from 'd3-array';
import { isNetwork, networkShape } from '../../ml/tabular/architectures.ts';
import { CHANNELS } from '../../ml/tabular/channels.ts';
import { MAX_SVM_SAMPLES } from '../../ml/tabular/svm.ts';
import { layerSizes } from '../../ml/training/cnn.ts';
import type { DataSet } from './data-set.ts';
import { RECIPES, TEST_SHARE } from './presets.ts';
import type { HeaderSettings, Method, Preset } from './settings.ts';
import { distinctRowsOf } from './split.ts';

/** Nanoseconds, measured on one core of a recent server. */
const COST = {
  /** For each sample that a network sees. */
  multiplication: 0.25,
  activation: 25,
  /** For each step. */
  weight: 20,
  lstmPosition: 500_000,
  /** For each cell of the table. */
  cell: 2000,
  /** For each pair of samples, and for each of their columns. */
  svmPair: 20,
  svmPairColumn: 0.2,
};

function nanoseconds(method: Method, preset: Preset, copies: number[], columns: number): number {
  const samples = copies.length * (1 - TEST_SHARE);
  const preparing = COST.cell * samples * columns;
  if (method === 'svm') {
    const pairs = Math.min(samples, MAX_SVM_SAMPLES) ** 2;
    return preparing + pairs * (COST.svmPair + COST.svmPairColumn * columns);
  }
  if (!isNetwork(method)) return preparing;
  const recipe = RECIPES[preset];
  const visits = sum(copies, recipe.visits) * (1 - TEST_SHARE) * (1 - recipe.validationShare);
  const { epochs, batchSize } = recipe.schedule(visits, columns);
  const shape = networkShape(method, columns, recipe.channels ? CHANNELS : 1);
  const sliding = shape.filters.length + (shape.lstm ? 1 : 0);
  const visit = sum(layerSizes(shape), ({ inputs, outputs }, i) => {
    const uses = i < sliding ? columns : 1;
    const updating = (inputs * outputs * COST.weight) / batchSize;
    return uses * outputs * (inputs * COST.multiplication + COST.activation) + updating;
  });
  const recurring = shape.lstm ? (columns * COST.lstmPosition) / batchSize : 0;
  return preparing + epochs * visits * (visit + recurring);
}

/** For one repeat of each of the methods, if none stops early. */
export function secondsByMethod({ rows, columns }: DataSet, settings: HeaderSettings): number[] {
  const copies = distinctRowsOf(rows).map((sample) => sample.copies);
  return settings.methods.map(
    (method) => nanoseconds(method, settings.preset, copies, columns.length) / 1e9,
  );
}
