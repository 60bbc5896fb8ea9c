import { sum } from 'd3-array';
import { sha256 } from 'hash-wasm';
import { extractFeatures } from '../../core/features/extract.ts';
import { FEATURE_IDS, type Pictures } from '../../core/features/picture.ts';
import { tamura, type Texture } from '../../core/features/tamura.ts';
import type { View } from '../../models/family/views.ts';
import type { NetworkId } from '../../models/networks/network.ts';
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
const FEATURE_SECONDS = { each: 0.025, aByte: 5e-8 };

/** A network's pooled features, stage by stage; or one stage of Tamura's three numbers. */
export type Embedding = Float32Array[];
export type Probe = View | 'texture';

/** Keys are 64 hex digits. `get` answers undefined for what it does not have. */
export interface EmbeddingCache {
  get(key: string): Promise<Embedding | undefined>;
  put(key: string, embedding: Embedding): Promise<void>;
}

export interface Bench {
  networks: Networks;
  cache?: EmbeddingCache;
  progress: Progress;
}

export interface Specimen {
  sample: Sample;
  salting?: Salting & { donor: Sample };
}

/** A resized picture has the byte image alone. */
interface Sight {
  pictures: Partial<Pictures>;
  texture: Texture;
}

async function sightOf({ sample, salting }: Specimen): Promise<Sight> {
  if (sample.kind === 'resized picture') {
    const byteImage = await asByteImage(sample);
    return { pictures: { byteImage }, texture: tamura(byteImage) };
  }
  const salt =
    salting && (await withBytes(salting.donor, (donor) => drawSalt(sample.size, donor, salting)));
  return withBytes(sample, (bytes) => extractFeatures(salt ? saltedSource(bytes, salt) : bytes));
}

function keyOf({ sample, salting }: Specimen, probe: Probe, networks: Networks): Promise<string> {
  const content = [sample.hash, sample.kind === 'resized picture'];
  const method =
    probe === 'texture'
      ? [FEATURE_IDS.byteImage, FEATURE_IDS.texture]
      : [FEATURE_IDS[probe.picture], networks.weightsHashes[probe.network]];
  const salt = salting && [SALTING_ID, salting.donor.hash, salting.share, salting.from, salting.to];
  return sha256(JSON.stringify([content, method, salt]));
}

async function measure(sight: Sight, probe: Probe, networks: Networks): Promise<Embedding> {
  if (probe !== 'texture') {
    return networks.embed({ network: probe.network, picture: sight.pictures[probe.picture]! });
  }
  const { coarseness, contrast, directionality } = sight.texture;
  return [Float32Array.of(coarseness, contrast, directionality)];
}

export function embeddingSeconds(samples: Sample[], probes: Probe[]): number {
  const networks = sum(probes, (probe) =>
    probe === 'texture' ? 0 : NETWORK_SECONDS[probe.network],
  );
  return sum(samples, ({ size }) => networks + FEATURE_SECONDS.each + FEATURE_SECONDS.aByte * size);
}

/** By probe, and then by specimen. A file whose embeddings are all cached is not opened. */
export async function embedAll(
  specimens: Specimen[],
  probes: Probe[],
  stage: string,
  { networks, cache, progress }: Bench,
): Promise<Embedding[][]> {
  const embeddings = probes.map((): Embedding[] => []);
  for (const specimen of specimens) {
    progress.show(stage);
    let sight: Sight | undefined;
    for (const [i, probe] of probes.entries()) {
      const key = await keyOf(specimen, probe, networks);
      let embedding = await cache?.get(key);
      if (!embedding) {
        sight ??= await sightOf(specimen);
        embedding = await measure(sight, probe, networks);
        await cache?.put(key, embedding);
      }
      embeddings[i].push(embedding);
    }
    progress.spend(embeddingSeconds([specimen.sample], probes));
  }
  return embeddings;
}

/** The papers use a network's last pooling layer alone. */
export function lastStages(embeddings: Embedding[]): Float32Array[] {
  return embeddings.map((stages) => stages.at(-1)!);
}
