import { InputError } from '../../core/errors.ts';
import type { Picture } from '../../core/features/picture.ts';
import { networksOf } from '../../models/family/methods.ts';
import { HASHING_PAPER_VIEWS, type View } from '../../models/family/views.ts';
import { networkLoader, type Network, type NetworkId } from '../../models/networks/network.ts';
import { Runtime, type RuntimeOptions } from '../../models/runtime.ts';
import { readModel } from '../../models/store.ts';

export const HASHING_NETWORKS = networksOf(HASHING_PAPER_VIEWS);

/** Each of the networks on the hash, and then on the plain picture. */
export function hashingViews(networks: NetworkId[]): View[] {
  if (networks.length === 0 || networks.some((id) => !HASHING_NETWORKS.includes(id))) {
    throw new InputError(`Choose networks from ${HASHING_NETWORKS.join(', ')}.`);
  }
  return HASHING_PAPER_VIEWS.filter(({ network }) => networks.includes(network));
}

interface Request {
  network: NetworkId;
  picture: Picture;
}

export interface Networks {
  weightsHashes: Partial<Record<NetworkId, string>>;
  /** The pooled features of each stage. */
  embed(request: Request): Promise<Float32Array[]>;
}

/** Lends several networks on one back end. They load at their first use, so a cached run skips that. */
export async function withNetworks<T>(
  ids: NetworkId[],
  options: RuntimeOptions,
  use: (networks: Networks) => Promise<T>,
): Promise<T> {
  const weightsHashes: Networks['weightsHashes'] = {};
  for (const id of ids) {
    weightsHashes[id] = (await readModel(options.files, id)).manifest.weights.sha256;
  }
  let dispose = (): void => undefined;
  const runtime = new Runtime<Request, Float32Array[]>(async (files) => {
    const loaded = new Map<NetworkId, Network>();
    for (const id of ids) loaded.set(id, await networkLoader(id)(files));
    dispose = () => loaded.forEach((network) => network.dispose());
    return {
      predict: async ({ network, picture }) =>
        (await loaded.get(network)!.predict(picture)).map(({ pooled }) => pooled),
      async selfCheck() {
        for (const network of loaded.values()) if (!(await network.selfCheck())) return false;
        return true;
      },
      dispose,
    };
  }, options);
  try {
    return await use({ weightsHashes, embed: (request) => runtime.predict(request) });
  } finally {
    dispose();
  }
}
