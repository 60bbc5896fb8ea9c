// Reads each sample once, clean or salted, and keeps what was computed between runs.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { DamageError } from '../../src/bytes/damage.ts';
import { extractFeatures } from '../../src/features/extract.ts';
import { fingerprintOf, type Fingerprint } from '../../src/features/fingerprint.ts';
import { hashesOf } from '../../src/features/hashes.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';
import { examineScope } from '../../src/formats/pe/stubs/scope.ts';
import { textureRow } from '../../src/models/family/methods.ts';
import { NETWORK_IDS, type NetworkId } from '../../src/ml/networks/network.ts';
import { CACHE } from '../corpus/paths.ts';
import { cachedEmbedder, type Embedder } from '../family/embeddings.ts';
import { writeFiles } from '../write-files.ts';
import type { Opener } from './salted.ts';
import type { Sample } from './samples.ts';

export interface Observed extends Sample {
  fingerprint: Fingerprint;
  /** One vector for Tamura's texture, and one for each of a network's last three stages. */
  vectors?: Record<NetworkId | 'tamura', Float32Array[]>;
}

async function fingerprint(source: ByteSource): Promise<Fingerprint | null> {
  const layout = await parseLayout(source).catch((error) => {
    if (error instanceof DamageError) return null;
    throw error;
  });
  if (!layout) return null;
  const stub = (await examineScope(source, layout)).stub?.id;
  return fingerprintOf({
    file: { format: 'pe', size: source.size, stub, ...(await hashesOf(source)) },
    pe: await parsePe(source, layout),
  });
}

const embedders: Partial<Record<NetworkId, Embedder>> = {};

/** Each network sees the picture that its paper gave it. */
async function vectors(source: ByteSource): Promise<Observed['vectors']> {
  const { pictures, texture } = await extractFeatures(source);
  const found = { tamura: [textureRow({ texture })] } as NonNullable<Observed['vectors']>;
  for (const id of NETWORK_IDS) {
    const picture = pictures[id === 'googlenet' ? 'byteImage' : 'histogramHash'];
    found[id] = await (embedders[id] ??= await cachedEmbedder(id)).embed(picture);
  }
  return found;
}

export class Observer {
  private readonly folder: string;

  constructor(
    private readonly open: Opener,
    seed: number,
  ) {
    this.folder = join(CACHE, '..', 'resemblance', `seed-${seed}`);
  }

  /** Leaves out stock stubs, which are never compared, and copies of one file. */
  async observe(samples: Sample[], percent: number, withVectors: boolean): Promise<Observed[]> {
    const found = new Map<string, Observed>();
    for (const sample of samples) {
      const print = await this.cached(fingerprint, sample, percent);
      if (!print?.traits) continue;
      found.set(print.sha256, {
        ...sample,
        fingerprint: print,
        vectors: withVectors ? await this.cached(vectors, sample, percent) : undefined,
      });
    }
    return [...found.values()];
  }

  private async cached<T>(
    compute: (source: ByteSource) => Promise<T>,
    sample: Sample,
    percent: number,
  ): Promise<T> {
    const name = `${compute.name}-${percent}-${sample.id}`;
    const kept = await readFile(join(this.folder, name)).catch(() => null);
    if (kept) return deserialize(kept);
    const value = await compute(await this.open(sample, percent));
    await writeFiles(this.folder, { [name]: serialize(value) });
    return value;
  }
}
