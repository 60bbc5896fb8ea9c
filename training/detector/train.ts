// Cross-validates the detector, and assembles the shipped model from the folds.
import { group as groupBy } from 'd3-array';
import type { SavedDetector, ScoringModel } from '../../src/models/detector/saved.ts';
import { loadScorer, scoreHeaders } from '../../src/models/detector/scoring.ts';
import type { Random } from '../../src/ml/random.ts';
import type { CnnWeights } from '../../src/ml/training/cnn.ts';
import { calibrate, type ScoredSample } from './calibration.ts';
import { FOLDS } from './groups.ts';
import { fitScaling, trainForest, trainNetwork, type Recipe } from './recipe.ts';
import type { Sample } from './samples.ts';
import { usualTraits } from './usual.ts';

export interface Trained {
  detector: SavedDetector;
  /** Each row is scored by the network and the forest that left its fold out. */
  outOfFold: ScoredSample[];
  /** Scored by `detector`. */
  test: ScoredSample[];
}

export const isTest = ({ part }: Sample): boolean => part === 'test';

async function scored(model: ScoringModel, samples: Sample[]): Promise<ScoredSample[]> {
  const scores = await scoreHeaders(
    model,
    samples.map(({ header }) => header),
  );
  return samples.map((sample, i) => ({ ...sample, score: scores[i] }));
}

/** One ordinary header of each kind, with the model's logit for it. */
async function referenceOf(
  model: ScoringModel,
  samples: Sample[],
): Promise<SavedDetector['reference']> {
  const kinds = groupBy(
    samples.filter(({ pool }) => pool === 'corpus'),
    ({ kind }) => kind,
  );
  const headers = [...kinds.values()].map(([{ header }]) => header);
  const scorer = loadScorer(model);
  const logits = await scorer.logits(headers).finally(scorer.dispose);
  return headers.map((header, i) => ({ header, logit: logits[i] }));
}

/** Scores `heldOut` with one network and one forest that saw only `training`. */
export async function scoreHeldOut(
  recipe: Recipe,
  { training, heldOut }: Record<'training' | 'heldOut', Sample[]>,
  random: Random,
  scaling = fitScaling(training, random),
): Promise<{ network: CnnWeights; scores: ScoredSample[] }> {
  const network = await trainNetwork(recipe, scaling.knots, training, random);
  const forest = trainForest(recipe, training, random);
  const model = { ...scaling, shape: recipe.shape, members: [network], forest };
  return { network, scores: await scored(model, heldOut) };
}

/** The detector is the folds' own networks and one forest of all the folds. No test row trains it. */
export async function trainAndCalibrate(
  recipe: Recipe,
  samples: Sample[],
  random: Random,
  onFold?: (fold: number) => void,
): Promise<Trained> {
  const seen = samples.filter((sample) => !isTest(sample));
  const scaling = fitScaling(seen, random);
  const folds = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    onFold?.(fold);
    const training = seen.filter(({ part }) => part !== fold);
    const heldOut = seen.filter(({ part }) => part === fold);
    folds.push(await scoreHeldOut(recipe, { training, heldOut }, random, scaling));
  }
  const members = folds.map(({ network }) => network);
  const model = {
    ...scaling,
    shape: recipe.shape,
    members,
    forest: trainForest(recipe, seen, random),
  };
  const outOfFold = folds.flatMap(({ scores }) => scores);
  const test = await scored(model, samples.filter(isTest));
  const calibration = calibrate([...outOfFold, ...test]);
  const reference = await referenceOf(model, seen);
  return {
    detector: { ...model, calibration, usual: usualTraits(seen), reference },
    outOfFold,
    test,
  };
}
