// Trains a network on a table's rows, epoch by epoch, with early stopping.
import { shuffler, sum } from 'd3-array';
import { type Random } from '../random.ts';
import type { DistinctRow } from './distinct-row.ts';
import { loadEnsemble, type CnnShape, type CnnWeights } from '../training/cnn.ts';
import { createTrainer, type TrainingPlan } from '../training/train-cnn.ts';

const STEPS_A_REPORT = 10;

export interface Schedule extends Omit<TrainingPlan, 'steps'> {
  epochs: number;
  /** How many epochs without a better validation loss end the training. */
  patience: number;
  /** How far the targets lie inside 0 and 1. It keeps a mislabelled row from ruling the loss. */
  smoothing: number;
}

export interface TrainingData {
  /** An epoch: each entry is seen once. */
  visits: { label: number; input: () => Float32Array }[];
  /** If there are any, the epoch that does best on them is kept. */
  validation: DistinctRow[];
  encode: (values: Float64Array) => Float32Array;
}

/** Mean cross-entropies after an epoch. */
export interface EpochLoss {
  training: number;
  validation?: number;
}

export type OnEpochs = (done: number, losses: EpochLoss[]) => void;

function crossEntropy(logit: number, label: number): number {
  return Math.max(logit, 0) - logit * label + Math.log1p(Math.exp(-Math.abs(logit)));
}

async function validationLoss(
  shape: CnnShape,
  weights: CnnWeights,
  data: TrainingData,
): Promise<number> {
  const { validation, encode } = data;
  const network = loadEnsemble(shape, [weights], encode);
  const logits = await network
    .logits(validation.map(({ values }) => values))
    .finally(network.dispose);
  const total = sum(validation, ({ label, copies }, i) => copies * crossEntropy(logits[i], label));
  return total / sum(validation, ({ copies }) => copies);
}

/** Trains by shuffled epochs, and stops early if the data has validation samples. */
export async function fitNetwork(
  shape: CnnShape,
  schedule: Schedule,
  data: TrainingData,
  random: Random,
  report: OnEpochs,
): Promise<CnnWeights> {
  const { epochs, batchSize, patience, smoothing } = schedule;
  const visits = [...data.visits];
  const batches = Math.ceil(visits.length / batchSize);
  const trainer = createTrainer(shape, { ...schedule, steps: epochs * batches }, random);
  const losses: EpochLoss[] = [];
  let best = { weights: trainer.weights, loss: Infinity, epoch: 0 };
  for (let epoch = 0; epoch < epochs; epoch++) {
    shuffler(random)(visits);
    let total = 0;
    for (let step = 0; step < batches; step++) {
      if (step % STEPS_A_REPORT === 0) report((epoch + step / batches) / epochs, losses);
      // Batches of even size: a last one of a row or two would be a full step on mere noise.
      const [start, end] = [step, step + 1].map((i) => Math.floor((i * visits.length) / batches));
      const batch = visits.slice(start, end);
      const logits = await trainer.step(
        batch.map(({ label, input }) => ({ input: input(), target: Math.abs(label - smoothing) })),
      );
      total += sum(batch, ({ label }, i) => crossEntropy(logits[i], label));
    }
    losses.push({ training: total / visits.length });
    if (data.validation.length === 0) continue;
    const loss = (losses[epoch].validation = await validationLoss(shape, trainer.weights, data));
    if (loss < best.loss) best = { weights: structuredClone(trainer.weights), loss, epoch };
    else if (epoch - best.epoch >= patience) break;
  }
  report(1, losses);
  return best.weights;
}
