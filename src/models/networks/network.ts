import { dispose, tensor4d, tidy, type Tensor4D } from '@tensorflow/tfjs-core';
import { WHITE, type Picture } from '../../core/features/picture.ts';
import { resizePicture } from '../../core/features/resize.ts';
import { cosine } from '../classifiers/vectors.ts';
import type { Model, ModelLoader } from '../runtime.ts';
import { readModel, type Weights } from '../store.ts';
import { densenet } from './densenet.ts';
import { googlenet } from './googlenet.ts';
import { Layers } from './layers.ts';
import { mobilenet } from './mobilenet.ts';
import { referencePicture } from './reference-picture.ts';
import { resnet } from './resnet.ts';

const INPUT_SIDE = 224;
const IMAGENET_MEAN = [0.485, 0.456, 0.406];
const IMAGENET_DEVIATION = [0.229, 0.224, 0.225];
/** The least cosine with PyTorch's pooled features. */
export const LEAST_COSINE = { float32: 0.9999, int8: 0.99 };

/** Cheapest first. `channels` are those of the three stages. */
export const NETWORKS = {
  mobilenet: { title: 'MobileNetV2', architecture: mobilenet, channels: [32, 96, 1280] },
  googlenet: {
    title: 'GoogLeNet with distilled weights',
    architecture: googlenet,
    channels: [480, 832, 1024],
  },
  resnet: { title: 'ResNet-18', architecture: resnet, channels: [128, 256, 512] },
  densenet: { title: 'DenseNet-121', architecture: densenet, channels: [512, 1024, 1024] },
};

export type NetworkId = keyof typeof NETWORKS;
export const NETWORK_IDS = Object.keys(NETWORKS) as NetworkId[];

/** The output of one of a network's last three stages. */
export interface Stage {
  side: number;
  /** Row by row, with the channels of a place together. */
  maps: Float32Array;
  /** The mean of each channel. */
  pooled: Float32Array;
}

export interface NetworkFields {
  /** PyTorch's pooled features of each stage for `referencePicture(0)`. */
  reference: number[][];
}

export type Network = Model<Picture, Stage[]>;

function asInput(picture: Picture): Tensor4D {
  const { pixels } = resizePicture(picture, INPUT_SIDE);
  const colours = IMAGENET_MEAN.length;
  const values = new Float32Array(pixels.length * colours).map((_, i) => {
    const colour = i % colours;
    const grey = pixels[(i - colour) / colours] / WHITE;
    return (grey - IMAGENET_MEAN[colour]) / IMAGENET_DEVIATION[colour];
  });
  return tensor4d(values, [1, INPUT_SIDE, INPUT_SIDE, colours]);
}

async function readStage(output: Tensor4D): Promise<Stage> {
  const [, side, , channels] = output.shape;
  const maps = await output.data<'float32'>();
  const sums = new Float64Array(channels);
  for (let i = 0; i < maps.length; i++) sums[i % channels] += maps[i];
  return { side, maps, pooled: Float32Array.from(sums, (sum) => sum / side ** 2) };
}

/** The lowest cosine of any stage's pooled features with the reference. */
export function agreement(stages: Stage[], reference: number[][]): number {
  return Math.min(...stages.map(({ pooled }, stage) => cosine(pooled, reference[stage])));
}

export function buildNetwork(id: NetworkId, weights: Weights, reference: number[][]): Network {
  const layers = new Layers(weights);
  const predict = async (picture: Picture): Promise<Stage[]> => {
    const outputs = tidy(() => NETWORKS[id].architecture(layers, asInput(picture)));
    try {
      return await Promise.all(outputs.map(readStage));
    } finally {
      dispose(outputs);
    }
  };
  return {
    predict,
    selfCheck: async () =>
      agreement(await predict(referencePicture(0)), reference) >= LEAST_COSINE.int8,
    dispose: () => layers.dispose(),
  };
}

export function networkLoader(id: NetworkId): ModelLoader<Picture, Stage[]> {
  return async (files) => {
    const { manifest, weights } = await readModel<NetworkFields>(files, id);
    return buildNetwork(id, weights, manifest.reference);
  };
}
