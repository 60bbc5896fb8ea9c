import * as tf from '@tensorflow/tfjs-core';
import {
  activate,
  affine,
  slopeAt,
  layerInput,
  shiftPositions,
  uploadWeights,
  type CnnShape,
  type CnnWeights,
} from './cnn.ts';

export interface Batch {
  inputs: Float32Array;
  /** From 0 to 1, one for each sample. */
  targets: Float32Array;
}

/** Gives `size` dropout factors: 0 for a dropped value, 1 / (1 - rate) for a kept one. */
export type DropoutMask = (size: number) => Float32Array;

/** The reverse of `layerInput` for a convolution: each window hands its error back to its taps. */
function foldWindows(shape: CnnShape, windows: tf.Tensor): tf.Tensor {
  const reach = (shape.kernelSize - 1) / 2;
  const sequence = tf.reshape<tf.Rank.R3>(windows, [-1, shape.length, windows.shape[1] as number]);
  const taps = tf.split<tf.Tensor3D>(sequence, shape.kernelSize, 2);
  return tf.addN(taps.map((tap, i) => shiftPositions(tap, i - reach)));
}

/**
 * The gradient of the mean cross-entropy, in the weights' own layout. It is written out, with
 * explicit transposes, because tfjs's own gradient of matMul leaves WASM's SIMD path.
 */
export async function gradients(
  shape: CnnShape,
  weights: CnnWeights,
  batch: Batch,
  mask: DropoutMask,
): Promise<CnnWeights> {
  const tensors = tf.tidy(() => {
    const layers = uploadWeights(shape, weights);
    const inputs = [layerInput(shape, 0, tf.tensor1d(batch.inputs))];
    const slopes: tf.Tensor[] = [];
    const last = layers.length - 1;
    for (let i = 0; i < last; i++) {
      const activation = activate(shape, affine(inputs[i], layers[i]));
      const kept = tf.tensor(mask(activation.size), activation.shape);
      slopes.push(tf.mul(slopeAt(shape, activation), kept));
      inputs.push(layerInput(shape, i + 1, tf.mul(activation, kept)));
    }
    const samples = batch.targets.length;
    const predicted = tf.sigmoid(affine(inputs[last], layers[last]));
    let error = tf.div(tf.sub(predicted, tf.tensor2d(batch.targets, [samples, 1])), samples);
    const found: tf.Tensor[][] = [];
    for (let i = last; i >= 0; i--) {
      found[i] = [tf.matMul(tf.transpose(inputs[i]), error), tf.sum(error, 0)];
      if (i === 0) break;
      const back = tf.matMul(error, tf.transpose(layers[i].kernel));
      const unfolded = i < shape.filters.length ? foldWindows(shape, back) : back;
      error = tf.mul(tf.reshape(unfolded, slopes[i - 1].shape), slopes[i - 1]);
    }
    return found;
  });
  try {
    return await Promise.all(
      tensors.map(async ([kernel, bias]) => ({
        kernel: await kernel.data<'float32'>(),
        bias: await bias.data<'float32'>(),
      })),
    );
  } finally {
    tf.dispose(tensors);
  }
}
