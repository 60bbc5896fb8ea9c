// The header paper's network and training settings.
import type { CnnShape } from './cnn.ts';
import type { TrainingPlan } from './train-cnn.ts';

const BATCH_SIZE = 64;

export const MODEL1_FILTERS = [16, 32, 64];

/** The header paper's network over `length` standardised fields. Its four models differ in `filters`. */
export function paperShape(length: number, filters: number[]): CnnShape {
  return { length, channels: 1, kernelSize: 3, filters, dense: [128] };
}

/** The paper's settings, for `epochs` passes over `rows` rows. */
export function paperPlan(rows: number, epochs: number): TrainingPlan {
  return {
    steps: Math.ceil((rows * epochs) / BATCH_SIZE),
    batchSize: BATCH_SIZE,
    learningRate: 0.006,
    weightDecay: 0.0005,
    dropout: 0.1,
  };
}
