// An LSTM layer, forwards and backwards.
import * as tf from '@tensorflow/tfjs-core';
import { columnSums, transposed } from './matrices.ts';

/** In the kernel's columns: input, forget, candidate and output, as in Keras. */
export const LSTM_GATES = 4;
/** Added to the forget gate, so that an untrained cell remembers. */
const FORGET_BIAS = 1;

interface Step {
  /** The position's channels, then the previous output. */
  joined: tf.Tensor;
  gates: tf.Tensor[];
  previousCell: tf.Tensor;
  squashedCell: tf.Tensor;
}

/** What a layer made of a batch, and the way back. */
export interface Pass {
  output: tf.Tensor;
  /** From the output's error: the kernel's and the bias's gradients, and the input's error. */
  backward(error: tf.Tensor): { found: tf.Tensor[]; back: tf.Tensor };
}

const sigmoidSlope = (value: tf.Tensor): tf.Tensor => tf.sub(value, tf.square(value));
const tanhSlope = (value: tf.Tensor): tf.Tensor => tf.sub(1, tf.square(value));
const product = (...factors: tf.Tensor[]): tf.Tensor => factors.reduce((a, b) => tf.mul(a, b));

function byPosition(x: tf.Tensor, length: number): tf.Tensor[] {
  return tf.unstack(tf.transpose(tf.reshape(x, [x.shape[0], length, -1]), [1, 0, 2]));
}

function backThroughTime(
  steps: Step[],
  kernel: tf.Tensor,
  errors: tf.Tensor[],
): ReturnType<Pass['backward']> {
  const units = errors[0].shape[1] as number;
  const widths = [kernel.shape[0] - units, units];
  const reverse = transposed(kernel);
  const [gateErrors, inputErrors]: tf.Tensor[][] = [[], []];
  let [carriedOutput, carriedCell] = [tf.zerosLike(errors[0]), tf.zerosLike(errors[0])];
  for (let t = steps.length - 1; t >= 0; t--) {
    const { gates, previousCell, squashedCell } = steps[t];
    const [input, forget, candidate, output] = gates;
    const outputError = tf.add(errors[t], carriedOutput);
    const cellError = tf.add(carriedCell, product(outputError, output, tanhSlope(squashedCell)));
    gateErrors[t] = tf.concat(
      [
        product(cellError, candidate, sigmoidSlope(input)),
        product(cellError, previousCell, sigmoidSlope(forget)),
        product(cellError, input, tanhSlope(candidate)),
        product(outputError, squashedCell, sigmoidSlope(output)),
      ],
      1,
    );
    [inputErrors[t], carriedOutput] = tf.split(tf.matMul(gateErrors[t], reverse), widths, 1);
    carriedCell = tf.mul(cellError, forget);
  }
  const [inputs, error] = [steps.map(({ joined }) => joined), gateErrors].map((all) =>
    tf.concat(all),
  );
  return {
    found: [tf.matMul(transposed(inputs), error), columnSums(error)],
    back: tf.concat(inputErrors, 1),
  };
}

/** An LSTM over `x` (samples x positions x channels) that gives its output at every position. */
export function lstm(x: tf.Tensor3D, kernel: tf.Tensor, bias: tf.Tensor): Pass {
  const [samples, length] = x.shape;
  let cell: tf.Tensor = tf.zeros([samples, bias.size / LSTM_GATES]);
  const outputs = [cell];
  const steps = byPosition(x, length).map((channels, t): Step => {
    const joined = tf.concat([channels, outputs[t]], 1);
    const [i, f, c, o] = tf.split(tf.fused.matMul({ a: joined, b: kernel, bias }), LSTM_GATES, 1);
    const gates = [tf.sigmoid(i), tf.sigmoid(tf.add(f, FORGET_BIAS)), tf.tanh(c), tf.sigmoid(o)];
    const [input, forget, candidate, output] = gates;
    const previousCell = cell;
    cell = tf.add(tf.mul(forget, cell), tf.mul(input, candidate));
    const squashedCell = tf.tanh(cell);
    outputs.push(tf.mul(output, squashedCell));
    return { joined, gates, previousCell, squashedCell };
  });
  return {
    output: tf.concat(outputs.slice(1), 1),
    backward: (error) => backThroughTime(steps, kernel, byPosition(error, length)),
  };
}
