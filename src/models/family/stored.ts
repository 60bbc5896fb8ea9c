// Writes and reads a family model's manifest and weights.
import { z } from 'zod';
import { InputError } from '../../common/errors.ts';
import { FEATURE_IDS } from '../../features/picture.ts';
import type { WeightsHashes } from '../../ml/networks/network-set.ts';
import { damaged, packModel, readModel, type ModelFiles, type Weights } from '../../ml/store.ts';
import type { Recipe } from './combine.ts';
import { ALL_METHODS } from './methods.ts';
import { TRAITS_ID } from './traits.ts';
import { weightsFault } from './weights-fault.ts';

export const FAMILY_MODEL_ID = 'family';
export const MAX_CLASSES = 100;
export const MAX_LABEL_LENGTH = 255;
const MAX_PERIOD_LENGTH = 80;
const MAX_VOTE = 1000;
const INPUTS = [...Object.values(FEATURE_IDS), TRAITS_ID];
/** The stored examples and the ELM's random layer, which are most of the size. */
const BULKY_TENSORS = /\/(points|input)$/;

export interface FamilyFields {
  recipe: Recipe;
  /** What follows a class's name in a sentence. */
  noun: 'backdoor' | 'family';
  /** When the malware that it learned from was built, or else where it is from. */
  period: string;
  /** The hash of each network's weights at training time. */
  networks: WeightsHashes;
}

export interface StoredFamilyModel extends FamilyFields {
  /** Each method's weights. */
  learned: Weights[];
}

const isUnique = (names: string[]): boolean => new Set(names).size === names.length;

const StoredRecipe = z
  .object({
    methods: z.array(z.enum(ALL_METHODS.map(({ title }) => title))).refine(isUnique),
    classes: z
      .array(z.string().min(1).max(MAX_LABEL_LENGTH))
      .min(2)
      .max(MAX_CLASSES)
      .refine(isUnique),
    stages: z.array(z.int()),
    votes: z.array(z.number().min(0).max(MAX_VOTE)),
    least: z.object({ confidence: z.record(z.string(), z.number()), familiarity: z.number() }),
  })
  .refine(({ methods, stages, votes }) =>
    [stages, votes].every(({ length }) => length === methods.length),
  )
  .transform(({ methods, ...recipe }) => ({
    ...recipe,
    methods: methods.map((title) => ALL_METHODS.find((method) => method.title === title)!),
  }))
  .refine(({ methods }) => methods.some(({ headOver }) => headOver))
  .refine(({ methods, stages }) => methods.every((method, i) => method.stages.includes(stages[i])));

const StoredFields = z.object({
  recipe: StoredRecipe,
  noun: z.enum(['backdoor', 'family']),
  period: z.string().max(MAX_PERIOD_LENGTH),
  networks: z.record(z.string(), z.hash('sha256')),
});

export function packFamilyModel({
  learned,
  recipe,
  ...fields
}: StoredFamilyModel): Promise<Record<string, Uint8Array>> {
  const methods = recipe.methods.map(({ title }) => title);
  const tensors = methods.flatMap((title, i) =>
    Object.entries(learned[i]).map(([name, weight]) => [`${title}/${name}`, weight]),
  );
  return packModel(
    FAMILY_MODEL_ID,
    { inputs: INPUTS, recipe: { ...recipe, methods }, ...fields },
    Object.fromEntries(tensors),
    (name) => (BULKY_TENSORS.test(name) ? 'int8' : 'float32'),
  );
}

/** Trusts nothing in the files, as a user may have been sent them. */
export async function readFamilyModel(files: ModelFiles): Promise<StoredFamilyModel> {
  const { manifest, weights } = await readModel<{ inputs: unknown }>(files, FAMILY_MODEL_ID);
  if (
    !z
      .array(z.string())
      .refine((inputs) => inputs.join() === INPUTS.join())
      .safeParse(manifest.inputs).success
  ) {
    throw new InputError('The family model was trained on the features of another version.');
  }
  const { data: fields, error } = StoredFields.safeParse(manifest);
  if (!fields)
    throw damaged(FAMILY_MODEL_ID, `its ${String(error.issues[0].path[0])} is not valid`);
  const { methods, stages, classes } = fields.recipe;
  const learned = methods.map(({ title, classifier, widths }, i) => {
    const names = Object.keys(classifier.shapes);
    const own = Object.fromEntries(names.map((name) => [name, weights[`${title}/${name}`]]));
    const fault = weightsFault(classifier, own, {
      classes: classes.length,
      features: widths[stages[i]],
    });
    if (fault) throw damaged(FAMILY_MODEL_ID, `in "${title}", ${fault}`);
    return own;
  });
  return { ...fields, learned };
}
