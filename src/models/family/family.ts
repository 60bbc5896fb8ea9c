// Loads a family model, shipped or from the Lab, ready to answer for files.
import type { Family, FamilyInput } from '../../checks/models/answers.ts';
import { loadNetworks } from '../../ml/networks/network-set.ts';
import { isOnGpu, type Embedding, type Stage } from '../../ml/networks/network.ts';
import { SELF_CHECK_FAILED, type ModelLoader } from '../../ml/runtime.ts';
import { leadingHead } from './activation-map.ts';
import { scoreMethods } from './combine.ts';
import { describeFamily } from './describe.ts';
import { networksOf, viewsOf } from './methods.ts';
import { readFamilyModel } from './stored.ts';
import { readTraits } from './traits.ts';
import { VIEWS, type View } from './views.ts';
import { votingForms } from './voting.ts';

export const loadFamilyModel: ModelLoader<FamilyInput, Family> = async (files) => {
  const { whole, lean } = votingForms(await readFamilyModel(files));
  const head = leadingHead(whole);
  const voters = networksOf(viewsOf(lean.recipe.methods));
  const others = networksOf(viewsOf(whole.recipe.methods)).filter((id) => !voters.includes(id));
  const { networks, selfCheck, dispose } = await loadNetworks(files, voters, whole.networks);
  let hasOthers = false;

  /** The networks without a vote are loaded only when someone asks for their answers. */
  async function loadOthers(): Promise<void> {
    if (hasOthers) return;
    const set = await loadNetworks(files, others, whole.networks);
    if (isOnGpu() && !(await set.selfCheck())) {
      set.dispose();
      throw new Error(SELF_CHECK_FAILED);
    }
    // From here on they are disposed of with the rest.
    Object.assign(networks, set.networks);
    hasOthers = true;
  }

  return {
    async predict({ pictures, texture, everyMethod }) {
      if (everyMethod) await loadOthers();
      const model = everyMethod ? whole : lean;
      const { methods, stages } = model.recipe;
      const embeddings = new Map<View, Embedding>();
      let stage!: Stage;
      for (const view of viewsOf(methods)) {
        const lastStage = Math.max(...stages.filter((_, i) => methods[i].view === view));
        const shown = view === head.view ? head.stage : lastStage;
        const seen = await networks[view.network].inspect(pictures[view.picture], shown, lastStage);
        embeddings.set(view, seen.embedding);
        if (view === head.view) stage = seen.stage;
      }
      const traits = await readTraits(pictures.headImage);
      const scores = scoreMethods(model.learned, model.recipe, {
        texture,
        pooled: VIEWS.map((view) => embeddings.get(view) ?? []),
        traits: traits ?? new Float32Array(),
      });
      return describeFamily(model, { scores, stage, isPe: traits !== null });
    },
    selfCheck,
    dispose,
  };
};
