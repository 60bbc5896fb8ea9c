import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { startWasm } from '../wasm.ts';
import reference from './cnn.reference.json';
import { loadEnsemble } from './cnn.ts';
import { gradients } from './gradients.ts';
import reluReference from './relu.reference.json';
import { trainCnn } from './train-cnn.ts';

const { shape } = reference;
const weightsOf = (network) =>
  network.weights.map(({ kernel, bias }) => ({
    kernel: Float32Array.from(kernel),
    bias: Float32Array.from(bias),
  }));
const weights = weightsOf(reference);
const closeTo = (values) => values.map((value) => expect.closeTo(value, 4));

async function logitsOf(members, samples, ofShape = shape) {
  const ensemble = loadEnsemble(ofShape, members, (sample) => Float32Array.from(sample));
  const logits = await ensemble.logits(samples);
  ensemble.dispose();
  return logits;
}

beforeAll(startWasm);

describe.each([reference, reluReference])('with $shape.activation', (network) => {
  test('the forward pass agrees with NumPy, across several batches', async () => {
    const repeated = (items) => Array.from({ length: 100 }, () => items).flat();
    expect(await logitsOf([weightsOf(network)], repeated(network.inputs), network.shape)).toEqual(
      closeTo(repeated(network.logits)),
    );
  });

  test("the gradients agree with NumPy's central differences", async () => {
    const batch = {
      inputs: Float32Array.from(network.inputs.flat()),
      targets: Float32Array.from(network.targets),
    };
    const { layers: found } = await gradients(network.shape, weightsOf(network), batch, (size) =>
      new Float32Array(size).fill(1),
    );
    network.gradients.forEach(({ kernel, bias }, i) => {
      expect([...found[i].kernel]).toEqual(closeTo(kernel));
      expect([...found[i].bias]).toEqual(closeTo(bias));
    });
  });
});

test("an ensemble gives its members' mean logit", async () => {
  const last = weights.at(-1);
  const raised = weights.with(-1, { ...last, bias: last.bias.map((bias) => bias + 2) });
  expect(await logitsOf([weights, raised], reference.inputs)).toEqual(
    closeTo(reference.logits.map((logit) => logit + 1)),
  );
});

test('training learns a rule that no line separates, repeats from its seed and leaks nothing', async () => {
  const example = (random) => {
    const input = Float32Array.from({ length: 10 }, () => (random() < 0.5 ? -1 : 1));
    return { input, target: Number(input[0] !== input[2]) };
  };
  const plan = { steps: 400, batchSize: 32, learningRate: 0.03, weightDecay: 0.01, dropout: 0.05 };
  const train = () => {
    const random = seededRandom(3);
    return trainCnn(shape, plan, () => example(random), random);
  };
  const before = tf.memory().numTensors;
  const trained = await train();
  const random = seededRandom(4);
  const unseen = Array.from({ length: 50 }, () => example(random));
  const logits = await logitsOf(
    [trained],
    unseen.map(({ input }) => input),
  );
  expect(logits.map((logit) => Number(logit > 0))).toEqual(unseen.map(({ target }) => target));
  expect(await train()).toEqual(trained);
  expect(tf.memory().numTensors).toBe(before);
});
