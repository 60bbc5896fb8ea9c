import { InputError } from '../../core/errors.ts';
import { FEATURE_IDS } from '../../core/features/picture.ts';
import type { NetworkId } from '../networks/network.ts';
import { packModel, readModel, type ModelFiles, type Weights } from '../store.ts';
import type { Recipe } from './combine.ts';
import { METHODS } from './methods.ts';
import { TRAITS_ID } from './traits.ts';

export const FAMILY_MODEL_ID = 'family';
const INPUTS = [...Object.values(FEATURE_IDS), TRAITS_ID];
/** The stored examples and the ELM's random layer, which are most of the size. */
const BULKY_TENSORS = /\/(points|input)$/;

export interface FamilyFields {
  recipe: Recipe;
  /** When the malware that it learned from was built. */
  period: string;
  /** The hash of each network's weights at training time. */
  networks: Record<NetworkId, string>;
}

export interface StoredFamilyModel extends FamilyFields {
  /** Each method's weights. */
  learned: Weights[];
}

export function packFamilyModel({
  learned,
  ...fields
}: StoredFamilyModel): Promise<Record<string, Uint8Array>> {
  const tensors = METHODS.flatMap(({ title }, i) =>
    Object.entries(learned[i]).map(([name, weight]) => [`${title}/${name}`, weight]),
  );
  return packModel(
    FAMILY_MODEL_ID,
    { inputs: INPUTS, ...fields },
    Object.fromEntries(tensors),
    (name) => (BULKY_TENSORS.test(name) ? 'int8' : 'float32'),
  );
}

export async function readFamilyModel(files: ModelFiles): Promise<StoredFamilyModel> {
  const { manifest, weights } = await readModel<FamilyFields & { inputs: string[] }>(
    files,
    FAMILY_MODEL_ID,
  );
  if (manifest.inputs.join() !== INPUTS.join()) {
    throw new InputError('The family model was trained on the features of another version.');
  }
  const learned: Weights[] = METHODS.map(() => ({}));
  for (const [path, weight] of Object.entries(weights)) {
    const [title, name] = path.split('/');
    learned[METHODS.findIndex((method) => method.title === title)][name] = weight;
  }
  const { recipe, period, networks } = manifest;
  return { recipe, period, networks, learned };
}
