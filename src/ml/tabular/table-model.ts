// A model learnt from a table, whatever its method, and how it scores rows.
import type { Weights } from '../store.ts';
import { leafValue } from '../tree-nodes.ts';
import { isNetwork, networkShape, type Method, type Network } from './architectures.ts';
import { CHANNELS, toChannels, type Channels } from './channels.ts';
import { scale, type Scaling } from './scaling.ts';
import { svmMargin } from './svm.ts';
import {
  layerSizes,
  loadEnsemble,
  type CnnShape,
  type CnnWeights,
  type Ensemble,
} from '../training/cnn.ts';

export type Encoding = Scaling | Channels;

/** All that was learnt from a table. */
export interface TableModel {
  method: Method;
  encoding: Encoding;
  weights: Weights;
}

export function encode(encoding: Encoding, values: Float64Array): Float32Array {
  return encoding.type === 'channels' ? toChannels(encoding, values) : scale(encoding, values);
}

export function shapeFor(network: Network, { type, columns }: Encoding): CnnShape {
  return networkShape(network, columns.length, type === 'channels' ? CHANNELS : 1);
}

/** The shape of each of a network's tensors, by its name. */
export function tensorShapes(shape: CnnShape): Record<string, number[]> {
  return Object.fromEntries(
    layerSizes(shape).flatMap(({ inputs, outputs }, i) => [
      [`${i}/kernel`, [inputs, outputs]],
      [`${i}/bias`, [outputs]],
    ]),
  );
}

export function nameWeights(shape: CnnShape, layers: CnnWeights): Weights {
  const arrays = layers.flatMap(({ kernel, bias }) => [kernel, bias]);
  return Object.fromEntries(
    Object.entries(tensorShapes(shape)).map(([name, size], i) => [
      name,
      { shape: size, values: arrays[i] },
    ]),
  );
}

/** Scores rows of values, above 0 for malware: log-odds, or an SVM's margin. */
export function loadTableModel({ method, encoding, weights }: TableModel): Ensemble<Float64Array> {
  if (isNetwork(method)) {
    const shape = shapeFor(method, encoding);
    const layers = layerSizes(shape).map((_, i) => ({
      kernel: weights[`${i}/kernel`].values,
      bias: weights[`${i}/bias`].values,
    }));
    return loadEnsemble(shape, [layers], (values) => encode(encoding, values));
  }
  const logitOf =
    method === 'svm'
      ? svmMargin(weights)
      : (input: Float32Array) => leafValue(weights.nodes.values, input);
  return {
    logits: async (rows) => rows.map((values) => logitOf(encode(encoding, values))),
    dispose: () => undefined,
  };
}
