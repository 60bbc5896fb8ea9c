import type { Classifier, Examples } from './classifier.ts';
import { minimize, type Objective } from './minimize.ts';
import { dot, matrixOf, rowsOf, softmax, vectorOf } from './vectors.ts';

/** A point is each class's row of weights, and then the biases. */
function split(point: Float64Array, classCount: number): [Float64Array[], Float64Array] {
  const width = point.length / classCount - 1;
  const rowOf = (_: unknown, i: number): Float64Array => point.subarray(i * width, (i + 1) * width);
  return [Array.from({ length: classCount }, rowOf), point.subarray(classCount * width)];
}

// Kept apart from `dot`, which meets every kind of vector and so compiles to slower code.
function weigh(weights: Float64Array, row: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < row.length; i++) sum += weights[i] * row[i];
  return sum;
}

function crossEntropy({ rows, labels, classCount }: Examples, penalty: number): Objective {
  return (point) => {
    const [kernel, bias] = split(point, classCount);
    const gradient = point.map((value) => penalty * value);
    const [kernelSlopes, biasSlopes] = split(gradient, classCount);
    biasSlopes.fill(0);
    let loss = dot(point, gradient) / 2;
    rows.forEach((row, example) => {
      const chances = softmax(kernel.map((weights, i) => weigh(weights, row) + bias[i]));
      loss -= Math.log(chances[labels[example]]);
      kernelSlopes.forEach((slopes, label) => {
        const error = chances[label] - Number(label === labels[example]);
        biasSlopes[label] += error;
        for (let i = 0; i < row.length; i++) slopes[i] += error * row[i];
      });
    });
    return { loss, gradient };
  };
}

/** A dense layer trained on cross-entropy, with an L2 penalty per feature. Scores are logits. */
export function softmaxHead(penaltyPerFeature: number): Classifier {
  return {
    fit(examples) {
      const width = examples.rows[0].length;
      const start = new Float64Array(examples.classCount * (width + 1));
      const best = minimize(crossEntropy(examples, penaltyPerFeature * width), start);
      const [kernel, bias] = split(best, examples.classCount);
      return { kernel: matrixOf(kernel), bias: vectorOf(bias) };
    },
    score: ({ kernel, bias }, row) =>
      rowsOf(kernel).map((weights, i) => dot(weights, row) + bias.values[i]),
  };
}
