// Loads a family model, shipped or from the Lab, ready to answer for files.
import type { Family, FamilyInput } from '../../checks/models/answers.ts';
import { loadNetworks } from '../../ml/networks/network-set.ts';
import type { Embedding } from '../../ml/networks/network.ts';
import type { ModelLoader } from '../../ml/runtime.ts';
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
  const { networks, selfCheck, dispose } = await loadNetworks(
    files,
    networksOf(viewsOf(whole.recipe.methods)),
    whole.networks,
  );

  return {
    async predict({ pictures, texture, everyMethod }) {
      const model = everyMethod ? whole : lean;
      const views = viewsOf(model.recipe.methods);
      const { network, picture } = head.view;
      const { embedding, stage } = await networks[network].inspect(pictures[picture], head.stage);
      const embeddings = new Map<View, Embedding>([[head.view, embedding]]);
      for (const view of views.filter((other) => other !== head.view)) {
        embeddings.set(view, (await networks[view.network].predict([pictures[view.picture]]))[0]);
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
