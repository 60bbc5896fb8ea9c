// Loads the image networks for the length of a run.
import { InputError } from '../../common/errors.ts';
import { networksOf } from '../../models/family/methods.ts';
import { HASHING_PAPER_VIEWS, type View } from '../../models/family/views.ts';
import {
  loadNetworks,
  type Batch,
  type NetworkSet,
  type WeightsHashes,
} from '../../ml/networks/network-set.ts';
import type { Embedding, NetworkId } from '../../ml/networks/network.ts';
import { Runtime, type RuntimeOptions } from '../../ml/runtime.ts';
import { readModel, type ModelFiles } from '../../ml/store.ts';

export const HASHING_NETWORKS = networksOf(HASHING_PAPER_VIEWS);

/** Each of the networks on the hash, and then on the plain picture. */
export function hashingViews(networks: NetworkId[]): View[] {
  if (networks.length === 0 || networks.some((id) => !HASHING_NETWORKS.includes(id))) {
    throw new InputError(`Choose networks from ${HASHING_NETWORKS.join(', ')}.`);
  }
  return HASHING_PAPER_VIEWS.filter(({ network }) => networks.includes(network));
}

export interface Networks {
  weightsHashes: WeightsHashes;
  embed(batch: Batch): Promise<Embedding[]>;
}

/** Lends several networks on one back end. They load at their first use, so a cached run skips that. */
export async function withNetworks<T>(
  ids: NetworkId[],
  options: RuntimeOptions,
  use: (networks: Networks) => Promise<T>,
): Promise<T> {
  const weightsHashes: WeightsHashes = {};
  for (const id of ids) {
    weightsHashes[id] = (await readModel(options.files, id)).manifest.weights.sha256;
  }
  let loaded: NetworkSet | undefined;
  const load = async (files: ModelFiles): Promise<NetworkSet> =>
    (loaded = await loadNetworks(files, ids, weightsHashes));
  const runtime = new Runtime(load, options);
  try {
    return await use({ weightsHashes, embed: (batch) => runtime.predict(batch) });
  } finally {
    loaded?.dispose();
  }
}
