import type { Picture } from '../../core/features/picture.ts';
import { networkLoader, type Network, type NetworkId } from '../../models/networks/network.ts';
import { Runtime, type RuntimeOptions } from '../../models/runtime.ts';
import { readModel } from '../../models/store.ts';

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
