// The detector's hyperparameters, and the training of one network or forest with them.
import type { HeaderVector } from '../../src/formats/pe/header-vector.ts';
import { CHANNELS, encode, fitKnots } from '../../src/models/detector/encoding.ts';
import { growTree } from '../../src/models/detector/forest.ts';
import { INPUTS, inputValues } from '../../src/models/detector/inputs.ts';
import type { ScoringModel } from '../../src/models/detector/saved.ts';
import { withPartSize } from '../../src/models/detector/traits.ts';
import { type Random } from '../../src/ml/random.ts';
import type { CnnShape, CnnWeights } from '../../src/ml/training/cnn.ts';
import { trainCnn, type Example, type TrainingPlan } from '../../src/ml/training/train-cnn.ts';
import { balance } from './balance.ts';
import type { Sample } from './samples.ts';
import { weightedDraws } from './weights.ts';

export interface Recipe {
  shape: CnnShape;
  plan: TrainingPlan;
  trees: number;
  /** Rows drawn for each tree. */
  treeRows: number;
}

export const RECIPE: Recipe = {
  shape: {
    length: INPUTS.length,
    channels: CHANNELS,
    kernelSize: 3,
    filters: [16],
    dense: [64],
    activation: 'relu',
  },
  plan: { steps: 3000, batchSize: 128, learningRate: 0.004, weightDecay: 0.05, dropout: 0.1 },
  trees: 120,
  treeRows: 5000,
};

/** The share of the inputs hidden from each example, so that the network leans on no single one. */
const INPUT_DROPOUT = 0.2;
/** Code and data sizes move by up to this much in log terms, as they do between two releases. */
const SIZE_JITTER = 0.09;
const KNOT_ROWS = 8000;

function jittered(header: HeaderVector, random: Random): HeaderVector {
  return (['SizeOfCode', 'SizeOfInitializedData'] as const).reduce((changed, field) => {
    const factor = Math.exp((2 * random() - 1) * SIZE_JITTER);
    return withPartSize(changed, field, Math.round(header[field] * factor));
  }, header);
}

function dropInputs(values: Float32Array, random: Random): Float32Array {
  for (let start = 0; start < values.length; start += CHANNELS) {
    const factor = random() < INPUT_DROPOUT ? 0 : 1 / (1 - INPUT_DROPOUT);
    for (let i = start; i < start + CHANNELS; i++) values[i] *= factor;
  }
  return values;
}

/** What all the networks and forests trained on parts of `samples` have in common. */
export function fitScaling(
  samples: Sample[],
  random: Random,
): Pick<ScoringModel, 'knots' | 'offsets'> {
  const { samples: weighted, offsets } = balance(samples);
  const draw = weightedDraws(weighted, random);
  return { knots: fitKnots(Array.from({ length: KNOT_ROWS }, () => draw().header)), offsets };
}

export function trainNetwork(
  { shape, plan }: Recipe,
  knots: number[][],
  samples: Sample[],
  random: Random,
): Promise<CnnWeights> {
  const draw = weightedDraws(balance(samples).samples, random);
  const nextExample = (): Example => {
    const { header, malware } = draw();
    const input = dropInputs(encode(knots, jittered(header, random)), random);
    return { input, target: Number(malware) };
  };
  return trainCnn(shape, plan, nextExample, random);
}

export function trainForest(
  { trees, treeRows }: Recipe,
  samples: Sample[],
  random: Random,
): Float32Array[] {
  const examples = balance(samples).samples.map(({ header, malware, weight }) => ({
    input: inputValues(header),
    target: Number(malware),
    weight,
  }));
  const draw = weightedDraws(examples, random);
  return Array.from({ length: trees }, () =>
    growTree(Array.from({ length: treeRows }, draw), random),
  );
}
