// Folds batch normalization into a network's convolutions.
import type { NetworkId } from '../../src/ml/networks/network.ts';
import type { Weight, Weights } from '../../src/ml/store.ts';

const BATCH_NORM_EPSILON = 1e-5;

/** From a convolution's name to that of the batch norm straight after it. The first match holds. */
const NORM_AFTER: Record<NetworkId, [RegExp, string][]> = {
  googlenet: [[/\.0$/, '.1']],
  mobilenet: [
    [/^conv_stem$/, 'bn1'],
    [/^conv_head$/, 'bn2'],
    [/^blocks\.0\.0\.conv_dw$/, 'blocks.0.0.bn1'],
    [/^blocks\.0\.0\.conv_pw$/, 'blocks.0.0.bn2'],
    [/conv_pw$/, 'bn1'],
    [/conv_dw$/, 'bn2'],
    [/conv_pwl$/, 'bn3'],
  ],
  resnet: [
    [/conv(\d)$/, 'bn$1'],
    [/downsample\.0$/, 'downsample.1'],
  ],
  densenet: [
    [/conv0$/, 'norm0'],
    [/conv1$/, 'norm2'],
  ],
};

function scaleAndShift(state: Weights, norm: string): { scale: Float32Array; bias: Weight } {
  const [gain, offset, mean, variance] = ['weight', 'bias', 'running_mean', 'running_var'].map(
    (part) => state[`${norm}.${part}`].values,
  );
  const scale = gain.map((value, i) => value / Math.sqrt(variance[i] + BATCH_NORM_EPSILON));
  const values = offset.map((value, i) => value - mean[i] * scale[i]);
  return { scale, bias: { shape: [values.length], values } };
}

/** From PyTorch's [out, in, height, width] to tfjs's [height, width, in, out]. */
function asKernel({ shape, values }: Weight, scale?: Float32Array): Weight {
  const [outputs, inputs, height, width] = shape;
  const area = height * width;
  const kernel = new Float32Array(values.length);
  for (let output = 0, i = 0; output < outputs; output++) {
    for (let input = 0; input < inputs; input++) {
      for (let place = 0; place < area; place++) {
        kernel[(place * inputs + input) * outputs + output] = values[i++] * (scale?.[output] ?? 1);
      }
    }
  }
  const isDepthwise = inputs === 1;
  const channels = isDepthwise ? [outputs, 1] : [inputs, outputs];
  return { shape: [height, width, ...channels], values: kernel };
}

/** A PyTorch state as `Layers` takes it. The ImageNet classifier is left out. */
export function foldBatchNorm(id: NetworkId, state: Weights): Weights {
  const modulesWith = (suffix: string): string[] =>
    Object.keys(state).flatMap((key) => (key.endsWith(suffix) ? key.slice(0, -suffix.length) : []));
  const unfolded = new Set(modulesWith('.running_var'));
  const weights: Weights = {};
  for (const name of modulesWith('.weight')) {
    const weight = state[`${name}.weight`];
    if (weight.shape.length !== 4) continue;
    const rule = NORM_AFTER[id].find(([pattern]) => pattern.test(name));
    if (!rule) {
      weights[`${name}.kernel`] = asKernel(weight);
      continue;
    }
    const norm = name.replace(...rule);
    const { scale, bias } = scaleAndShift(state, norm);
    weights[`${name}.kernel`] = asKernel(weight, scale);
    weights[`${name}.bias`] = bias;
    unfolded.delete(norm);
  }
  for (const norm of unfolded) {
    const { scale, bias } = scaleAndShift(state, norm);
    weights[`${norm}.kernel`] = { shape: [1, 1, scale.length, 1], values: scale };
    weights[`${norm}.bias`] = bias;
  }
  return weights;
}
