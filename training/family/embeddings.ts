// Caches the networks' embeddings between training runs.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sha256 } from 'hash-wasm';
import { shippedModels } from '../../src/cli/model-files.ts';
import type { Picture } from '../../src/features/picture.ts';
import { loadNetwork, type NetworkId } from '../../src/ml/networks/network.ts';
import { readModel } from '../../src/ml/store.ts';
import { WEIGHTS_CACHE } from '../networks/published.ts';
import { writeFiles } from '../write-files.ts';

export interface Embedder {
  weightsHash: string;
  /** The pooled features of each stage. */
  embed(picture: Picture): Promise<Float32Array[]>;
}

/** Runs a network only on pictures that these weights have not seen in an earlier run. */
export async function cachedEmbedder(id: NetworkId): Promise<Embedder> {
  const weightsHash = (await readModel(shippedModels, id)).manifest.weights.sha256;
  const network = await loadNetwork(shippedModels, id);
  const folder = join(WEIGHTS_CACHE, 'embeddings', weightsHash);
  return {
    weightsHash,
    async embed(picture) {
      const name = await sha256(new Uint8Array(picture.pixels.buffer));
      const cached = await readFile(join(folder, name)).catch(() => null);
      if (cached) return deserialize(cached);
      const [pooled] = await network.predict([picture]);
      await writeFiles(folder, { [name]: serialize(pooled) });
      return pooled;
    },
  };
}
