// The whole-file detector: EMBER2024's trees, with the reasons for their score.
import type { WholeFileModel } from '../../checks/models/answers.ts';
import { FEATURE_COUNT } from '../../features/whole-file/layout.ts';
import { predictTrees, type BoostedTrees } from '../../ml/boosted-trees.ts';
import { damaged, readModel, type ModelFiles } from '../../ml/store.ts';
import { reasonsFor } from './reasons.ts';

export const WHOLE_FILE_MODEL = 'whole-file';
/** The formats beside PE that have a model, and the models' ids. */
export const CONTENT_MODELS = { pdf: 'whole-file-pdf', elf: 'whole-file-elf' };
export type ScoredFormat = keyof typeof CONTENT_MODELS;
export const isScoredByContent = (format: string): boolean => Object.hasOwn(CONTENT_MODELS, format);

export type Scorer = (features: Float32Array) => number;

/** The last digit of `Math.exp` differs between JavaScript engines, and reports must not. */
const rounded = (score: number): number => Number(score.toPrecision(10));

export async function loadTrees(files: ModelFiles, id = WHOLE_FILE_MODEL): Promise<BoostedTrees> {
  type Fields = Pick<BoostedTrees, 'inputCount' | 'categories'>;
  const { manifest, weights } = await readModel<Fields>(files, id);
  return {
    inputCount: manifest.inputCount,
    categories: manifest.categories,
    roots: weights.roots.values,
    splits: weights.splits.values,
    leaves: weights.leaves.values,
  };
}

/** Rejects with an InputError if this copy was built without the model. */
export async function loadWholeFileModel(files: ModelFiles): Promise<WholeFileModel> {
  const trees = await loadTrees(files);
  if (trees.inputCount !== FEATURE_COUNT)
    throw damaged(WHOLE_FILE_MODEL, 'it takes other features');
  return {
    judge(features) {
      const asItIs = predictTrees(trees, features.vector);
      const unsigned = features.unsignedVector && predictTrees(trees, features.unsignedVector);
      const worse = unsigned && unsigned.probability > asItIs.probability ? unsigned : asItIs;
      return {
        score: rounded(asItIs.probability),
        unsignedScore: rounded(worse.probability),
        reasons: reasonsFor(features, worse.contributions, worse === unsigned),
      };
    },
  };
}

export async function loadContentModel(files: ModelFiles, format: ScoredFormat): Promise<Scorer> {
  const trees = await loadTrees(files, CONTENT_MODELS[format]);
  return (features) => rounded(predictTrees(trees, features).probability);
}
