import type { Family, FamilyInput } from '../../core/report.ts';
import { InputError } from '../../core/errors.ts';
import {
  buildNetwork,
  NETWORKS,
  type Network,
  type NetworkFields,
  type NetworkId,
  type Stage,
} from '../networks/network.ts';
import type { ModelLoader } from '../runtime.ts';
import { readModel, type ModelFiles } from '../store.ts';
import { scoreMethods } from './combine.ts';
import { describeFamily } from './describe.ts';
import { networksOf, viewsOf } from './methods.ts';
import { readFamilyModel } from './stored.ts';
import { readTraits } from './traits.ts';
import { VIEWS } from './views.ts';

/** Heads on another network's features would answer surely and wrongly. */
async function loadSameNetwork(files: ModelFiles, id: NetworkId, hash?: string): Promise<Network> {
  const { manifest, weights } = await readModel<NetworkFields>(files, id);
  if (manifest.weights.sha256 !== hash) {
    throw new InputError(
      `The family model was trained on other weights of ${NETWORKS[id].title}. Train it again.`,
    );
  }
  return buildNetwork(id, weights, manifest.reference);
}

export const loadFamilyModel: ModelLoader<FamilyInput, Family> = async (files) => {
  const networks = {} as Record<NetworkId, Network>;
  const dispose = (): void => Object.values(networks).forEach((network) => network.dispose());
  const model = await readFamilyModel(files);
  const views = viewsOf(model.recipe.methods);
  try {
    for (const id of networksOf(views))
      networks[id] = await loadSameNetwork(files, id, model.networks[id]);
  } catch (error) {
    dispose();
    throw error;
  }

  return {
    async predict({ pictures, texture }) {
      const outputs: Stage[][] = [];
      for (const view of VIEWS) {
        const isUsed = views.includes(view);
        outputs.push(isUsed ? await networks[view.network].predict(pictures[view.picture]) : []);
      }
      const traits = await readTraits(pictures.headImage);
      const scores = scoreMethods(model.learned, model.recipe, {
        texture,
        pooled: outputs.map((stages) => stages.map(({ pooled }) => pooled)),
        traits: traits ?? new Float32Array(),
      });
      return describeFamily(model, { scores, outputs, isPe: traits !== null });
    },
    async selfCheck() {
      for (const network of Object.values(networks)) if (!(await network.selfCheck())) return false;
      return true;
    },
    dispose,
  };
};
