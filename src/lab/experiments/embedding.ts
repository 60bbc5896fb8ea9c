// Runs samples through the networks in batches, with a cache.
import { permute, range, sum } from 'd3-array';
import { hashOf } from '../../bytes/hash.ts';
import { extractFeatures } from '../../features/extract.ts';
import { FEATURE_IDS, type Pictures } from '../../features/picture.ts';
import { tamura, type Texture } from '../../features/tamura.ts';
import { textureRow } from '../../models/family/methods.ts';
import type { View } from '../../models/family/views.ts';
import { GPU_BATCH_SIZE, type Embedding, type NetworkId } from '../../ml/networks/network.ts';
import { asByteImage, withBytes, type Sample } from '../datasets/sample.ts';
import type { Networks } from './networks.ts';
import type { Progress } from './progress.ts';
import { drawSalt, saltedSource, SALTING_ID, type Salting } from './salting.ts';

/** On one core of a server, with WebAssembly. */
const NETWORK_SECONDS: Record<NetworkId, number> = {
  mobilenet: 0.045,
  googlenet: 0.12,
  resnet: 0.13,
  densenet: 0.23,
};
const FEATURE_SECONDS = { each: 0.015, aByte: 5e-8 };

/** What is computed from a file. The texture's embedding is one stage of Tamura's three numbers. */
export type Probe = View | 'texture';

/** Keys are 64 hex digits. `get` answers undefined for what it does not have. */
export interface EmbeddingCache {
  get(key: string): Promise<Embedding | undefined>;
  put(key: string, embedding: Embedding): Promise<void>;
}

export interface RunContext {
  networks: Networks;
  cache?: EmbeddingCache;
  progress: Progress;
}

/** A sample, as it is or with salt. */
export interface EmbeddingInput {
  sample: Sample;
  salting?: Salting & { donor: Sample };
}

/** A resized picture has the byte image alone. */
interface Extracted {
  pictures: Partial<Pictures>;
  texture: Texture;
}

async function extract({ sample, salting }: EmbeddingInput): Promise<Extracted> {
  if (sample.kind === 'resized picture') {
    const byteImage = await asByteImage(sample);
    return { pictures: { byteImage }, texture: tamura(byteImage) };
  }
  const salt =
    salting && (await withBytes(salting.donor, (donor) => drawSalt(sample.size, donor, salting)));
  return withBytes(sample, (bytes) => extractFeatures(salt ? saltedSource(bytes, salt) : bytes));
}

function keyOf(
  { sample, salting }: EmbeddingInput,
  probe: Probe,
  networks: Networks,
): Promise<string> {
  const content = [sample.hash, sample.kind === 'resized picture'];
  const method =
    probe === 'texture'
      ? [FEATURE_IDS.byteImage, FEATURE_IDS.texture]
      : [FEATURE_IDS[probe.picture], networks.weightsHashes[probe.network]];
  const salt = salting && [SALTING_ID, salting.donor.hash, salting.share, salting.from, salting.to];
  return hashOf('SHA-256', JSON.stringify([content, method, salt]));
}

async function measure(
  extracted: Extracted[],
  probe: Probe,
  networks: Networks,
): Promise<Embedding[]> {
  if (probe === 'texture') return extracted.map((one) => [textureRow(one)]);
  const pictures = extracted.map((one) => one.pictures[probe.picture]!);
  return networks.embed({ network: probe.network, pictures });
}

/** `extracted` keeps each file's pictures for the next probe. */
async function embedBatch(
  batch: EmbeddingInput[],
  probe: Probe,
  extracted: Extracted[],
  { networks, cache }: RunContext,
): Promise<Embedding[]> {
  const keys = await Promise.all(batch.map((input) => keyOf(input, probe, networks)));
  const embeddings = await Promise.all(keys.map((key) => cache?.get(key)));
  const missing = range(batch.length).filter((i) => !embeddings[i]);
  for (const i of missing) extracted[i] ??= await extract(batch[i]);
  const measured =
    missing.length > 0 ? await measure(permute(extracted, missing), probe, networks) : [];
  for (const [at, i] of missing.entries()) {
    embeddings[i] = measured[at];
    await cache?.put(keys[i], measured[at]);
  }
  return embeddings as Embedding[];
}

export function embeddingSeconds(samples: Sample[], probes: Probe[]): number {
  const networks = sum(probes, (probe) =>
    probe === 'texture' ? 0 : NETWORK_SECONDS[probe.network],
  );
  return sum(samples, ({ size }) => networks + FEATURE_SECONDS.each + FEATURE_SECONDS.aByte * size);
}

/** By probe, and then by input. A file whose embeddings are all cached is not opened. */
export async function embedAll(
  inputs: EmbeddingInput[],
  probes: Probe[],
  stage: string,
  context: RunContext,
): Promise<Embedding[][]> {
  const embeddings = probes.map((): Embedding[] => []);
  for (let start = 0; start < inputs.length; start += GPU_BATCH_SIZE) {
    const batch = inputs.slice(start, start + GPU_BATCH_SIZE);
    const samples = batch.map(({ sample }) => sample);
    const secondsAProbe = embeddingSeconds(samples, probes) / probes.length;
    const extracted: Extracted[] = [];
    for (const [i, probe] of probes.entries()) {
      context.progress.show(stage);
      embeddings[i].push(...(await embedBatch(batch, probe, extracted, context)));
      context.progress.spend(secondsAProbe);
    }
  }
  return embeddings;
}

/** The papers use a network's last pooling layer alone. */
export function lastStages(embeddings: Embedding[]): Float32Array[] {
  return embeddings.map((stages) => stages.at(-1)!);
}
