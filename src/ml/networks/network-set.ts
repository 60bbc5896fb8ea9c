// Loads several image networks as one model.
import type { Picture } from '../../features/picture.ts';
import type { Model } from '../runtime.ts';
import type { ModelFiles } from '../store.ts';
import { loadNetwork, type Embedding, type Network, type NetworkId } from './network.ts';

export type WeightsHashes = Partial<Record<NetworkId, string>>;

export interface Batch {
  network: NetworkId;
  pictures: Picture[];
}

/** Several networks that are loaded, checked and disposed of together. */
export interface NetworkSet extends Model<Batch, Embedding[]> {
  networks: Record<NetworkId, Network>;
}

export async function loadNetworks(
  files: ModelFiles,
  ids: NetworkId[],
  hashes: WeightsHashes,
): Promise<NetworkSet> {
  const networks = {} as NetworkSet['networks'];
  const dispose = (): void => Object.values(networks).forEach((network) => network.dispose());
  try {
    for (const id of ids) networks[id] = await loadNetwork(files, id, hashes[id] ?? '');
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    networks,
    predict: ({ network, pictures }) => networks[network].predict(pictures),
    async selfCheck() {
      for (const id of ids) if (!(await networks[id].selfCheck())) return false;
      return true;
    },
    dispose,
  };
}
