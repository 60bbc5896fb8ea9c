import { range, sum } from 'd3-array';
import { shuffle } from 'simple-statistics';
import type { Classifier, Examples } from '../../models/classifiers/classifier.ts';
import { argmax, rowsOf, softmax } from '../../models/classifiers/vectors.ts';
import { columnsOf, dotProducts } from '../../models/products.ts';
import type { Weights } from '../../models/store.ts';

/** The hashing paper's section 5. */
export const HEAD_TRAINING = { batchSize: 128, learningRate: 0.001, patience: 3, maxEpochs: 50 };
const LEAST_CHANCE = 1e-12;
const ADAM = { mean: 0.9, square: 0.999, epsilon: 1e-8 };

function adamW(
  values: Float32Array,
  decay: number,
): (g: Float32Array, step: number, rate: number) => void {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  return (gradient, step, rate) => {
    const stride = (rate * Math.sqrt(1 - ADAM.square ** step)) / (1 - ADAM.mean ** step);
    const kept = 1 - rate * decay;
    for (let i = 0; i < values.length; i++) {
      means[i] += (1 - ADAM.mean) * (gradient[i] - means[i]);
      squares[i] += (1 - ADAM.square) * (gradient[i] * gradient[i] - squares[i]);
      values[i] = values[i] * kept - (stride * means[i]) / (Math.sqrt(squares[i]) + ADAM.epsilon);
    }
  };
}

export interface Epoch {
  /** Mean cross-entropy. */
  trainingLoss: number;
  validationLoss: number;
}

function logitsOf({ kernel, bias }: Weights, rows: Float32Array[]): number[][] {
  return dotProducts(rows, rowsOf(kernel)).map((products) =>
    Array.from(products, (product, label) => product + bias.values[label]),
  );
}

/** The batch's summed loss, and the slope of its mean loss at each logit. */
function assess(
  weights: Weights,
  { rows, labels }: Examples,
  batch: number[],
): { loss: number; errors: number[][] } {
  const chances = logitsOf(
    weights,
    batch.map((i) => rows[i]),
  ).map(softmax);
  return {
    loss: sum(batch, (i, at) => -Math.log(Math.max(LEAST_CHANCE, chances[at][labels[i]]))),
    errors: chances.map((row, at) =>
      row.map((chance, label) => (chance - Number(label === labels[batch[at]])) / batch.length),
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
          const slopes = dotProducts(byClass, columnsOf(batch.map((i) => rows[i])));
          step++;
          updateKernel.forEach((update, label) => update(slopes[label], step, learningRate));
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
    score: (weights, row) => logitsOf(weights, [row])[0],
  };
}
