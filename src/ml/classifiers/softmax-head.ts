// Multinomial logistic regression.
import type { Classifier, Examples } from './classifier.ts';
import { LINEAR } from './linear.ts';
import { minimize, type Objective } from './minimize.ts';
import { dot, matrixOf, softmax, vectorOf } from './vectors.ts';

const MAX_STEPS = 200;
/** Most examples are nowhere near most classes, and add nothing to their gradients. */
const NEGLIGIBLE_ERROR = 1e-4;

/** A point is each class's row of weights, and then the biases. */
function split(point: Float64Array, classCount: number): [Float64Array[], Float64Array] {
  const width = point.length / classCount - 1;
  const rowOf = (_: unknown, i: number): Float64Array => point.subarray(i * width, (i + 1) * width);
  return [Array.from({ length: classCount }, rowOf), point.subarray(classCount * width)];
}

// Training spends its time in these two. Unlike `dot`, they meet one kind of vector only, and
// four sums side by side do not wait for one another.
function unrolledDot(weights: Float64Array, row: Float32Array): number {
  let a = 0,
    b = 0,
    c = 0,
    d = 0,
    i = 0;
  for (; i + 3 < row.length; i += 4) {
    a += weights[i] * row[i];
    b += weights[i + 1] * row[i + 1];
    c += weights[i + 2] * row[i + 2];
    d += weights[i + 3] * row[i + 3];
  }
  for (; i < row.length; i++) a += weights[i] * row[i];
  return a + b + c + d;
}

function addScaled(sums: Float64Array, factor: number, row: Float32Array): void {
  for (let i = 0; i < row.length; i++) sums[i] += factor * row[i];
}

function crossEntropy({ rows, labels, classCount }: Examples, penalty: number): Objective {
  return (point) => {
    const [kernel, bias] = split(point, classCount);
    const gradient = point.map((value) => penalty * value);
    const [kernelGradient, biasGradient] = split(gradient, classCount);
    biasGradient.fill(0);
    let loss = dot(point, gradient) / 2;
    rows.forEach((row, example) => {
      const probabilities = softmax(
        kernel.map((weights, i) => unrolledDot(weights, row) + bias[i]),
      );
      loss -= Math.log(probabilities[labels[example]]);
      kernelGradient.forEach((ofClass, label) => {
        const error = probabilities[label] - Number(label === labels[example]);
        biasGradient[label] += error;
        if (Math.abs(error) > NEGLIGIBLE_ERROR) addScaled(ofClass, error, row);
      });
    });
    return { loss, gradient };
  };
}

/** A dense layer trained on cross-entropy, with an L2 penalty per feature. Scores are logits. */
export function softmaxHead(penaltyPerFeature: number, maxSteps = MAX_STEPS): Classifier {
  return {
    ...LINEAR,
    fit(examples) {
      const width = examples.rows[0].length;
      const start = new Float64Array(examples.classCount * (width + 1));
      const best = minimize(crossEntropy(examples, penaltyPerFeature * width), start, maxSteps);
      const [kernel, bias] = split(best, examples.classCount);
      return { kernel: matrixOf(kernel), bias: vectorOf(bias) };
    },
  };
}
