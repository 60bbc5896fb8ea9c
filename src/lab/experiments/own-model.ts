// Trains a family model on the user's own samples.
import { groups, sum } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { onWasm } from '../../ml/classifiers/products.ts';
import { isNameable } from '../../models/family/classes.ts';
import { labMethods, networksOf } from '../../models/family/methods.ts';
import { packFamilyModel } from '../../models/family/stored.ts';
import { VIEWS, type View } from '../../models/family/views.ts';
import type { Embedding } from '../../ml/networks/network.ts';
import { seededRandom } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import type { FamilySample } from '../family/sample.ts';
import { ALL_FOLDS, FOLDS, SHIPPED_PLAN, trainFamilies } from '../family/train.ts';
import { embedAll, embeddingSeconds, lastStages } from './embedding.ts';
import type { Experiment, ImageOptions } from './experiment.ts';
import { ownModelReport, whyNeverNames } from './own-model-report.ts';
import { HASHING_NETWORKS, hashingViews } from './networks.ts';

/** From this size on, one test fold is enough. All five would take three times as long. */
const MANY_SAMPLES = 2000;
/** The first fold has each class's largest group, so a middle one is the more typical. */
const TYPICAL_FOLD = 2;
/**
 * A named file's standardized features differ from an exemplar's by a mean square of 0.3 at most;
 * two unrelated samples differ by about 2. Held-out samples alone cannot set this bound, because a
 * small or mixed class lies far from itself.
 */
const LEAST_FAMILIARITY = Math.exp(-0.3);
const FIT_SECONDS = { each: 0.05, aSample: 3e-4 };

function viewsFor({ preset, networks }: ImageOptions): View[] {
  if (preset === 'paper') return hashingViews(networks ?? HASHING_NETWORKS);
  return hashingViews(networks ?? ['mobilenet']).filter(
    ({ picture }) => picture === 'histogramHash',
  );
}

function checkLearnable({ samples }: Selection): void {
  const testable = groups(
    samples,
    ({ label }) => label,
    ({ group }) => group,
  )
    .filter(([, sets]) => sets.length >= FOLDS)
    .map(([label]) => label);
  if (testable.length < 2 || !testable.some(isNameable)) {
    throw new InputError(
      `A model needs two classes, one of them a family, with ${FOLDS} samples each that are not near-duplicates of each other.`,
    );
  }
}

/** `embeddings` are by probe: each view, and then the texture. */
function familySamples(
  { samples }: Selection,
  views: View[],
  embeddings: Embedding[][],
): FamilySample[] {
  return samples.map(({ label, group }, i) => {
    const [[coarseness, contrast, directionality]] = embeddings[views.length][i];
    const observation = {
      texture: { coarseness, contrast, directionality },
      pooled: VIEWS.map((view) => (views.includes(view) ? embeddings[views.indexOf(view)][i] : [])),
      traits: new Float32Array(),
    };
    return { label, group, observation, lookalikes: [] };
  });
}

/** The shipped model's training, thresholds and file format, over fewer and cheaper methods. */
export const ownModel: Experiment = {
  needsBytes: true,
  plan(selection, options) {
    checkLearnable(selection);
    const { samples } = selection;
    const views = viewsFor(options);
    const probes = [...views, 'texture' as const];
    const methods = labMethods(views);
    const testedFolds = samples.length < MANY_SAMPLES ? ALL_FOLDS : [TYPICAL_FOLD];
    // One without each tested fold, one without each pair that has such a fold, and the final one.
    const models = testedFolds.length + sum(testedFolds, (_, i) => FOLDS - 1 - i) + 1;
    const fitSeconds = FIT_SECONDS.each + FIT_SECONDS.aSample * samples.length;
    const fits = models * sum(methods, ({ stages }) => stages.length);
    return {
      networks: networksOf(views),
      seconds: embeddingSeconds(samples, probes) + fits * fitSeconds,
      async run(context) {
        const inputs = samples.map((sample) => ({ sample }));
        const embeddings = await embedAll(inputs, probes, 'Embedding the files', context);
        const onFit = (): void => {
          context.progress.show('Training and cross-validating');
          context.progress.spend(fitSeconds);
        };
        const random = seededRandom(options.seed);
        const plan = {
          ...SHIPPED_PLAN,
          methods,
          leastClassSize: 0,
          leastFamiliarity: LEAST_FAMILIARITY,
          testedFolds,
          onFit,
        };
        const trained = await onWasm(() =>
          trainFamilies(familySamples(selection, views, embeddings), random, plan),
        );
        const files = await packFamilyModel({
          recipe: trained.recipe,
          learned: trained.learned,
          noun: 'family',
          period: 'a data set given to the Lab',
          networks: context.networks.weightsHashes,
        });
        const result = ownModelReport(trained, lastStages(embeddings[0]), selection, random);
        return {
          result,
          model: { kind: 'family', files },
          whyUnusable: whyNeverNames(trained.recipe),
        };
      },
    };
  },
};
