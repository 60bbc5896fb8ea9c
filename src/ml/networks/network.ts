// Lists the image networks, and turns pictures into embeddings with one.
import {
  avgPool,
  concat,
  dispose,
  getBackend,
  tensor4d,
  tidy,
  type Tensor4D,
} from '@tensorflow/tfjs-core';
import { range } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { WHITE, type Picture } from '../../features/picture.ts';
import { resizePicture } from '../../features/resize.ts';
import { cosine } from '../classifiers/vectors.ts';
import type { Model } from '../runtime.ts';
import { readModel, type ModelFiles, type Weights } from '../store.ts';
import { densenet } from './densenet.ts';
import { googlenet } from './googlenet.ts';
import { Layers } from './layers.ts';
import { mobilenet } from './mobilenet.ts';
import { referencePicture } from './reference-picture.ts';
import { resnet } from './resnet.ts';

const INPUT_SIDE = 224;
/** The largest tensor of such a batch takes 39 MB, and every adapter allows 128 MiB. */
export const GPU_BATCH_SIZE = 8;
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

/** The mean of each channel, for each of a network's last three stages. */
export type Embedding = Float32Array[];

/** The whole output of one stage. */
export interface Stage {
  side: number;
  /** Row by row, with the channels of a place together. */
  maps: Float32Array;
}

export interface NetworkFields {
  /** PyTorch's pooled features of each stage for `referencePicture(0)`. */
  reference: number[][];
}

export interface Network extends Model<Picture[], Embedding[]> {
  /** Stops after `lastStage`, and also reads the maps of `stage`, which otherwise never leave the back end. */
  inspect(
    picture: Picture,
    stage: number,
    lastStage?: number,
  ): Promise<{ embedding: Embedding; stage: Stage }>;
}

export const isOnGpu = (): boolean => getBackend() === 'webgpu';

function asInput(pictures: Picture[]): Tensor4D {
  const colours = IMAGENET_MEAN.length;
  const values = new Float32Array(pictures.length * INPUT_SIDE ** 2 * colours);
  let at = 0;
  for (const picture of pictures) {
    const { pixels } = resizePicture(picture, INPUT_SIDE);
    for (let i = 0; i < pixels.length; i++) {
      for (let colour = 0; colour < colours; colour++) {
        values[at++] = (pixels[i] / WHITE - IMAGENET_MEAN[colour]) / IMAGENET_DEVIATION[colour];
      }
    }
  }
  return tensor4d(values, [pictures.length, INPUT_SIDE, INPUT_SIDE, colours]);
}

/** Every stage's means in one tensor, so that a batch costs one read from the device. */
function pool(stages: Tensor4D[]): Tensor4D {
  return concat(
    stages.map((stage) => avgPool(stage, stage.shape[1], 1, 'valid')),
    -1,
  );
}

async function readEmbeddings(pooled: Tensor4D, channels: number[]): Promise<Embedding[]> {
  const values = await pooled.data<'float32'>();
  let end = 0;
  return range(pooled.shape[0]).map(() =>
    channels.map((width) => values.slice(end, (end += width))),
  );
}

/** The lowest cosine of any stage with the reference. */
export function agreement(embedding: Embedding, reference: number[][]): number {
  return Math.min(...embedding.map((pooled, stage) => cosine(pooled, reference[stage])));
}

export function buildNetwork(id: NetworkId, weights: Weights, reference: number[][]): Network {
  const { architecture, channels } = NETWORKS[id];
  const layers = new Layers(weights);

  async function run<T>(
    pictures: Picture[],
    stageCount: number,
    read: (pooled: Tensor4D, stages: Tensor4D[]) => Promise<T>,
  ): Promise<T> {
    const outputs = tidy(() => {
      const stages = architecture(layers, asInput(pictures), stageCount).slice(0, stageCount);
      return { stages, pooled: pool(stages) };
    });
    return read(outputs.pooled, outputs.stages).finally(() => dispose(outputs));
  }

  async function predict(pictures: Picture[]): Promise<Embedding[]> {
    // WebAssembly gains nothing from a batch, and its memory would grow for good.
    const batchSize = isOnGpu() ? GPU_BATCH_SIZE : 1;
    const embeddings: Embedding[] = [];
    for (let start = 0; start < pictures.length; start += batchSize) {
      const batch = pictures.slice(start, start + batchSize);
      embeddings.push(
        ...(await run(batch, channels.length, (pooled) => readEmbeddings(pooled, channels))),
      );
    }
    return embeddings;
  }

  return {
    predict,
    inspect: (picture, stage, lastStage = channels.length - 1) =>
      // On a GPU, fewer stages would need a shader that the check at the start did not compile.
      run([picture], isOnGpu() ? channels.length : lastStage + 1, async (pooled, stages) => ({
        embedding: (await readEmbeddings(pooled, channels.slice(0, stages.length)))[0],
        stage: { side: stages[stage].shape[1], maps: await stages[stage].data<'float32'>() },
      })),
    async selfCheck() {
      const [embedding] = await predict([referencePicture(0)]);
      return agreement(embedding, reference) >= LEAST_COSINE.int8;
    },
    dispose: () => layers.dispose(),
  };
}

/** With `weightsHash`, other weights are refused: a classifier only works on the features it learnt from. */
export async function loadNetwork(
  files: ModelFiles,
  id: NetworkId,
  weightsHash?: string,
): Promise<Network> {
  const { manifest, weights } = await readModel<NetworkFields>(files, id);
  if (weightsHash !== undefined && manifest.weights.sha256 !== weightsHash) {
    throw new InputError(
      `The family model was trained on other weights of ${NETWORKS[id].title}. Train it again.`,
    );
  }
  return buildNetwork(id, weights, manifest.reference);
}
