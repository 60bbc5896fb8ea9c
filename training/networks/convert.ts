// Converts a PyTorch checkpoint to our format, and checks the result.
import { readFile } from 'node:fs/promises';
import {
  agreement,
  buildNetwork,
  LEAST_COSINE,
  loadNetwork,
  type Network,
  type NetworkId,
} from '../../src/ml/networks/network.ts';
import { referencePicture } from '../../src/ml/networks/reference-picture.ts';
import { packModel, type Encoding, type Weight, type Weights } from '../../src/ml/store.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { foldBatchNorm } from './fold.ts';

/** Smaller tensors cost little in full precision, and the first layers suffer most without it. */
const LEAST_QUANTIZED_VALUES = 20_000;
/** ResNet's first stage, which alone would pull the cosine below its limit. */
const FRAGILE_TENSORS = /^layer1\./;

export interface Converted {
  /** By their path below the models folder. */
  files: Record<string, Uint8Array>;
  /** The lowest cosine with PyTorch over the fixed inputs and the stages. */
  cosine: Record<Encoding, number>;
}

/** PyTorch's pooled features, by fixed input and then by stage. */
export async function readReference(id: NetworkId): Promise<number[][][]> {
  return JSON.parse(await readFile(new URL('pooled.reference.json', import.meta.url), 'utf8'))[id];
}

export async function measureAgreement(network: Network, reference: number[][][]): Promise<number> {
  const cosines: number[] = [];
  for (const [variant, pooled] of reference.entries()) {
    const [embedding] = await network.predict([referencePicture(variant)]);
    cosines.push(agreement(embedding, pooled));
  }
  network.dispose();
  return Math.min(...cosines);
}

function encodingOf(name: string, { values }: Weight): Encoding {
  return values.length >= LEAST_QUANTIZED_VALUES && !FRAGILE_TENSORS.test(name)
    ? 'int8'
    : 'float32';
}

/** Folds and quantizes a PyTorch state, and refuses a result that strays from PyTorch's. */
export async function convertNetwork(
  id: NetworkId,
  state: Weights,
  fields: object,
): Promise<Converted> {
  await startWasm();
  const reference = await readReference(id);
  const weights = foldBatchNorm(id, state);
  const files = await packModel(id, { ...fields, reference: reference[0] }, weights, encodingOf);
  const cosine = {
    float32: await measureAgreement(buildNetwork(id, weights, reference[0]), reference),
    int8: await measureAgreement(await loadNetwork(async (path) => files[path], id), reference),
  };
  if (!(cosine.float32 >= LEAST_COSINE.float32 && cosine.int8 >= LEAST_COSINE.int8)) {
    throw new Error(`${id} strays from its reference values: ${JSON.stringify(cosine)}`);
  }
  return { files, cosine };
}
