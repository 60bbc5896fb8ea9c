// The 1D convolutional network over header fields: its shape and its forward pass.
import * as tf from '@tensorflow/tfjs-core';
import { lstm, LSTM_GATES, type Pass } from './lstm.ts';

/** Convolutions that keep the length, then dense layers, then one logit. */
export interface CnnShape {
  length: number;
  channels: number;
  /** An odd number of positions. */
  kernelSize: number;
  filters: number[];
  /** The units of an LSTM between the convolutions and the dense layers, if there is one. */
  lstm?: number;
  dense: number[];
  /** After every hidden layer but an LSTM. ELU, as in the header paper, unless given. */
  activation?: 'elu' | 'relu';
}

/** A convolution's kernel is stored flat, as [kernelSize * channels, filters]. */
export interface Layer<Values> {
  kernel: Values;
  bias: Values;
}

export interface LayerSize {
  inputs: number;
  outputs: number;
}

export type CnnWeights = Layer<Float32Array>[];

export function layerSizes(shape: CnnShape): LayerSize[] {
  const channels = [shape.channels, ...shape.filters];
  const last = channels[shape.filters.length];
  const widths = [shape.length * (shape.lstm ?? last), ...shape.dense];
  return [
    ...shape.filters.map((outputs, i) => ({ inputs: shape.kernelSize * channels[i], outputs })),
    ...(shape.lstm ? [{ inputs: last + shape.lstm, outputs: LSTM_GATES * shape.lstm }] : []),
    ...[...shape.dense, 1].map((outputs, i) => ({ inputs: widths[i], outputs })),
  ];
}

/** The caller disposes of the tensors. */
export function uploadWeights(shape: CnnShape, weights: CnnWeights): Layer<tf.Tensor>[] {
  return layerSizes(shape).map(({ inputs, outputs }, i) => ({
    kernel: tf.tensor2d(weights[i].kernel, [inputs, outputs]),
    bias: tf.tensor1d(weights[i].bias),
  }));
}

/** Moves every position `by` places towards the end, and fills in with zeros. */
function shiftPositions(x: tf.Tensor3D, by: number): tf.Tensor3D {
  if (by === 0) return x;
  const [rows, length, channels] = x.shape;
  const distance = Math.abs(by) * channels;
  const flat = tf.reshape(x, [rows, length * channels]);
  const kept = tf.slice(flat, [0, by < 0 ? distance : 0], [rows, length * channels - distance]);
  const zeros = tf.zeros([rows, distance]);
  return tf.reshape(tf.concat(by < 0 ? [kept, zeros] : [zeros, kept], 1), x.shape);
}

/**
 * Lays out a layer's input so that the layer is one matMul: a row for each window of a
 * convolution, a row for each sample otherwise. Unlike `windowsOf`, it runs on any back end.
 */
function layerInput(shape: CnnShape, index: number, x: tf.Tensor): tf.Tensor2D {
  const { inputs } = layerSizes(shape)[index];
  const { length, kernelSize } = shape;
  if (index >= shape.filters.length || kernelSize === 1) return tf.reshape(x, [-1, inputs]);
  const sequence = tf.reshape<tf.Rank.R3>(x, [-1, length, inputs / kernelSize]);
  const reach = (kernelSize - 1) / 2;
  const taps = Array.from({ length: kernelSize }, (_, i) => shiftPositions(sequence, reach - i));
  return tf.reshape(tf.concat(taps, 2), [-1, inputs]);
}

export function affine(input: tf.Tensor, { kernel, bias }: Layer<tf.Tensor>): tf.Tensor {
  return tf.fused.matMul({ a: input, b: kernel, bias });
}

export const activate = ({ activation }: CnnShape, x: tf.Tensor): tf.Tensor =>
  activation === 'relu' ? tf.relu(x) : tf.elu(x);

/** The activation function's slope, from its output. */
export const slopeAt = ({ activation }: CnnShape, output: tf.Tensor): tf.Tensor =>
  activation === 'relu' ? tf.step(output) : tf.add(tf.clipByValue(output, -1, 0), 1);

/** The pass through layer `index`, if that is the LSTM. */
export function lstmAt(
  shape: CnnShape,
  index: number,
  x: tf.Tensor,
  { kernel, bias }: Layer<tf.Tensor>,
): Pass | null {
  if (!shape.lstm || index !== shape.filters.length) return null;
  return lstm(tf.reshape(x, [-1, shape.length, kernel.shape[0] - shape.lstm]), kernel, bias);
}

/**
 * One logit for each sample. The caller lays out a first convolution's input with `layerInput`,
 * because all the networks of an ensemble can share it.
 */
function forward(shape: CnnShape, layers: Layer<tf.Tensor>[], windows: tf.Tensor): tf.Tensor1D {
  return tf.tidy(() => {
    const logits = layers.reduce((activation, layer, index) => {
      const recurrent = lstmAt(shape, index, activation, layer);
      if (recurrent) return recurrent.output;
      const isLaidOut = index === 0 && shape.filters.length > 0;
      const input = isLaidOut ? activation : layerInput(shape, index, activation);
      if (index === layers.length - 1) return affine(input, layer);
      return activate(shape, affine(input, layer));
    }, windows);
    return tf.reshape<tf.Rank.R1>(logits, [-1]);
  });
}

const PREDICTION_BATCH = 256;

export interface Ensemble<Sample> {
  /** The members' mean logit for each sample. */
  logits(samples: Sample[]): Promise<number[]>;
  dispose(): void;
}

export function stackSamples(samples: Float32Array[]): Float32Array {
  const stacked = new Float32Array(samples.length * samples[0].length);
  samples.forEach((sample, i) => stacked.set(sample, i * sample.length));
  return stacked;
}

/** Puts networks of one shape on the current back end. */
export function loadEnsemble<Sample>(
  shape: CnnShape,
  members: CnnWeights[],
  encode: (sample: Sample) => Float32Array,
): Ensemble<Sample> {
  const networks = members.map((weights) => uploadWeights(shape, weights));
  return {
    async logits(samples) {
      const logits: number[] = [];
      for (let start = 0; start < samples.length; start += PREDICTION_BATCH) {
        const mean = tf.tidy(() => {
          const batch = samples.slice(start, start + PREDICTION_BATCH).map(encode);
          const stacked = tf.tensor1d(stackSamples(batch));
          const x = shape.filters.length > 0 ? layerInput(shape, 0, stacked) : stacked;
          return tf.div(tf.addN(networks.map((net) => forward(shape, net, x))), networks.length);
        });
        try {
          logits.push(...(await mean.data()));
        } finally {
          mean.dispose();
        }
      }
      return logits;
    },
    dispose: () => tf.dispose(networks.flat().flatMap(({ kernel, bias }) => [kernel, bias])),
  };
}
