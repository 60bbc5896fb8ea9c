import { mean } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../random.ts';
import { startWasm } from '../wasm.ts';
import { loadEnsemble, stackSamples } from './cnn.ts';
import { gradients } from './gradients.ts';
import reference from './lstm.reference.json';
import { initialWeights } from './train-cnn.ts';

const inputs = reference.inputs.map((input) => Float32Array.from(input));
const bare = { length: 4, channels: 3, kernelSize: 3, filters: [], lstm: 2, dense: [] };

function logitsOf(shape, weights) {
  const network = loadEnsemble(shape, [weights], (input) => input);
  return network.logits(inputs).finally(network.dispose);
}

beforeAll(startWasm);

test('the LSTM agrees with NumPy', async () => {
  const weights = [
    { kernel: Float32Array.from(reference.kernel), bias: Float32Array.from(reference.bias) },
    { kernel: Float32Array.from(reference.head), bias: new Float32Array(1) },
  ];
  expect(await logitsOf(bare, weights)).toEqual(reference.logits.map((x) => expect.closeTo(x, 4)));
});

test.each([
  ['convolutions and an LSTM', { ...bare, filters: [2, 3], dense: [4] }],
  ['dense layers alone', { ...bare, lstm: undefined, dense: [5, 3] }],
])('the gradients of %s agree with central differences', async (_, shape) => {
  const [targets, step] = [Float32Array.of(1, 0, 1), 0.01];
  const weights = initialWeights(shape, seededRandom(1));
  const lossAt = async (values, i, value) => {
    values[i] = value;
    const logits = await logitsOf(shape, weights);
    return mean(logits, (logit, row) => Math.log1p(Math.exp(logit)) - targets[row] * logit);
  };
  const batch = { inputs: stackSamples(inputs), targets };
  const { layers } = await gradients(shape, weights, batch, (size) =>
    new Float32Array(size).fill(1),
  );
  for (const [index, layer] of weights.entries()) {
    for (const [part, values] of Object.entries(layer)) {
      for (const [i, value] of [...values].entries()) {
        const rise =
          (await lossAt(values, i, value + step)) - (await lossAt(values, i, value - step));
        values[i] = value;
        expect(layers[index][part][i]).toBeCloseTo(rise / (2 * step), 4);
      }
    }
  }
});
