// Backpropagation through the 1D network.
import * as tf from '@tensorflow/tfjs-core';
import {
  activate,
  affine,
  lstmAt,
  slopeAt,
  uploadWeights,
  type CnnShape,
  type CnnWeights,
  type Layer,
} from './cnn.ts';
import type { Pass } from './lstm.ts';
import { columnSums, foldWindows, timesTransposed, transposed, windowsOf } from './matrices.ts';

export interface Batch {
  inputs: Float32Array;
  /** From 0 to 1, one for each sample. */
  targets: Float32Array;
}

/** Gives `size` dropout factors: 0 for a dropped value, 1 / (1 - rate) for a kept one. */
export type DropoutMask = (size: number) => Float32Array;

/** A convolution or a dense layer, before its activation. */
function affinePass(shape: CnnShape, index: number, x: tf.Tensor, layer: Layer<tf.Tensor>): Pass {
  const [width] = layer.kernel.shape;
  const slides = index < shape.filters.length && shape.kernelSize > 1;
  const input = slides ? windowsOf(shape, x, width) : tf.reshape(x, [-1, width]);
  return {
    output: affine(input, layer),
    backward(error) {
      const found = [tf.matMul(transposed(input), error), columnSums(error)];
      // Nothing learns from the error of the network's own input.
      if (index === 0) return { found, back: error };
      const back = timesTransposed(error, layer.kernel);
      return { found, back: slides ? foldWindows(shape, back) : back };
    },
  };
}

/**
 * The gradient of the mean cross-entropy, in the weights' own layout, and the batch's logits. It
 * is written out because on WASM tfjs has no gradient of a convolution, and a slow one of matMul.
 */
export async function gradients(
  shape: CnnShape,
  weights: CnnWeights,
  batch: Batch,
  mask: DropoutMask,
): Promise<{ layers: CnnWeights; logits: Float32Array }> {
  const tensors = tf.tidy(() => {
    const slopes: tf.Tensor[] = [];
    const last = weights.length - 1;
    let x: tf.Tensor = tf.tensor1d(batch.inputs);
    const passes = uploadWeights(shape, weights).map((layer, i) => {
      const recurrent = lstmAt(shape, i, x, layer);
      const pass = recurrent ?? affinePass(shape, i, x, layer);
      if (i === last) return pass;
      const activation = recurrent ? pass.output : activate(shape, pass.output);
      const kept = tf.tensor(mask(activation.size), activation.shape);
      slopes[i] = recurrent ? kept : tf.mul(slopeAt(shape, activation), kept);
      x = tf.mul(activation, kept);
      return pass;
    });
    const samples = batch.targets.length;
    const logits = passes[last].output;
    const targets = tf.tensor2d(batch.targets, [samples, 1]);
    let error = tf.div(tf.sub(tf.sigmoid(logits), targets), samples);
    const layers: tf.Tensor[][] = [];
    for (let i = last; i >= 0; i--) {
      const { found, back } = passes[i].backward(error);
      layers[i] = found;
      if (i > 0) error = tf.mul(tf.reshape(back, slopes[i - 1].shape), slopes[i - 1]);
    }
    return { layers, logits };
  });
  try {
    const layers = tensors.layers.map(async ([kernel, bias]) => ({
      kernel: await kernel.data<'float32'>(),
      bias: await bias.data<'float32'>(),
    }));
    return { layers: await Promise.all(layers), logits: await tensors.logits.data<'float32'>() };
  } finally {
    tf.dispose(tensors);
  }
}
