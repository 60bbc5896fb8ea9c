import type { Family, FamilyInput } from '../../core/report.ts';
import {
  NETWORK_IDS,
  networkLoader,
  type Network,
  type NetworkId,
  type Stage,
} from '../networks/network.ts';
import type { ModelLoader } from '../runtime.ts';
import { scoreMethods } from './combine.ts';
import { describeFamily } from './describe.ts';
import { readFamilyModel } from './stored.ts';
import { readTraits } from './traits.ts';
import { VIEWS } from './views.ts';

export const loadFamilyModel: ModelLoader<FamilyInput, Family> = async (files) => {
  const networks = {} as Record<NetworkId, Network>;
  const dispose = (): void => Object.values(networks).forEach((network) => network.dispose());
  const model = await readFamilyModel(files);
  try {
    for (const id of NETWORK_IDS) networks[id] = await networkLoader(id)(files);
  } catch (error) {
    dispose();
    throw error;
  }

  return {
    async predict({ pictures, texture }) {
      const outputs: Stage[][] = [];
      for (const { network, picture } of VIEWS) {
        outputs.push(await networks[network].predict(pictures[picture]));
      }
      const traits = await readTraits(pictures.headImage);
      const scores = scoreMethods(model.learned, model.recipe.stages, {
        texture,
        pooled: outputs.map((stages) => stages.map(({ pooled }) => pooled)),
        traits: traits ?? new Float32Array(),
      });
      return describeFamily(model, { scores, outputs, isPe: traits !== null });
    },
    async selfCheck() {
      for (const id of NETWORK_IDS) if (!(await networks[id].selfCheck())) return false;
      return true;
    },
    dispose,
  };
};
