// Loads a user's own model in place of a shipped one.
import { loadFamilyModel } from '../models/family/family.ts';
import { loadOpinion } from '../models/opinion/opinion.ts';
import type { ModelLoader } from '../ml/runtime.ts';
import type { NamedModel } from './model-file.ts';

const LOADERS = { family: loadFamilyModel, opinion: loadOpinion };

/** Loads a model from the Lab as a shipped one is loaded. Its answers carry its name. */
export function customLoader<Input, Output>({
  kind,
  name,
  files,
}: NamedModel): ModelLoader<Input, Output> {
  const load = LOADERS[kind] as unknown as ModelLoader<Input, Output>;
  return async (shipped) => {
    const model = await load(async (path) => files[path] ?? shipped(path));
    return {
      predict: async (input) => ({ ...(await model.predict(input)), model: name }),
      selfCheck: () => model.selfCheck(),
      dispose: () => model.dispose(),
    };
  };
}
