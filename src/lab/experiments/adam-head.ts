// The hashing paper's classifier: a dense layer trained with Adam and early stopping.
import { range, sum } from 'd3-array';
import { shuffle } from 'simple-statistics';
import type { Classifier, Examples } from '../../ml/classifiers/classifier.ts';
import { LINEAR } from '../../ml/classifiers/linear.ts';
import { argmax, rowsOf, softmax } from '../../ml/classifiers/vectors.ts';
import { columnsOf, dotProducts } from '../../ml/classifiers/products.ts';
import type { Weights } from '../../ml/store.ts';
import { adamW } from '../../ml/training/train-cnn.ts';

/** The hashing paper's section 5. */
export const HEAD_TRAINING = { batchSize: 128, learningRate: 0.001, patience: 3, maxEpochs: 50 };
const LEAST_PROBABILITY = 1e-12;

export interface Epoch {
  /** Mean cross-entropy. */
  trainingLoss: number;
  validationLoss: number;
}

/** The batch's summed loss, and the mean loss's derivative by each logit. */
function assess(
  weights: Weights,
  { rows, labels }: Examples,
  batch: number[],
): { loss: number; errors: number[][] } {
  const probabilities = LINEAR.score(
    weights,
    batch.map((i) => rows[i]),
  ).map(softmax);
  return {
    loss: sum(
      batch,
      (i, at) => -Math.log(Math.max(LEAST_PROBABILITY, probabilities[at][labels[i]])),
    ),
    errors: probabilities.map((row, at) =>
      row.map(
        (probability, label) => (probability - Number(label === labels[batch[at]])) / batch.length,
      ),
    ),
  };
}

/**
 * A dense layer on a frozen network's features, trained with Adam. The last `validationCount`
 * examples only decide when to stop, and which epoch's weights to keep. Scores are logits.
 */
export function adamHead(validationCount: number, onEpoch?: (epochs: Epoch[]) => void): Classifier {
  const { batchSize, learningRate, patience, maxEpochs } = HEAD_TRAINING;
  return {
    ...LINEAR,
    fit(examples, random) {
      const { rows, classCount } = examples;
      const [count, width] = [rows.length - validationCount, rows[0].length];
      const weights = {
        kernel: { shape: [classCount, width], values: new Float32Array(classCount * width) },
        bias: { shape: [classCount], values: new Float32Array(classCount) },
      };
      const updateKernel = rowsOf(weights.kernel).map((values) => adamW(values, 0));
      const updateBias = adamW(weights.bias.values, 0);
      const epochs: Epoch[] = [];
      let [best, sinceBest, step] = [weights, 0, 0];
      while (epochs.length < maxEpochs && sinceBest < patience) {
        const order = shuffle(range(count), random);
        let trainingLoss = 0;
        for (let at = 0; at < count; at += batchSize) {
          const batch = order.slice(at, at + batchSize);
          const { loss, errors } = assess(weights, examples, batch);
          const byClass = columnsOf(errors);
          const gradient = dotProducts(byClass, columnsOf(batch.map((i) => rows[i])));
          step++;
          updateKernel.forEach((update, label) => update(gradient[label], step, learningRate));
          updateBias(
            Float32Array.from(byClass, (errors) => sum(errors)),
            step,
            learningRate,
          );
          trainingLoss += loss / count;
        }
        const { loss } = assess(weights, examples, range(count, rows.length));
        epochs.push({ trainingLoss, validationLoss: loss / validationCount });
        sinceBest = epochs.length - 1 - argmax(epochs.map((epoch) => -epoch.validationLoss));
        if (sinceBest === 0) best = structuredClone(weights);
        onEpoch?.(epochs);
      }
      return best;
    },
  };
}
