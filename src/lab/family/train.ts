// Trains a family model, and measures it by nested cross-validation.
import { group as groupBy } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { argmax } from '../../ml/classifiers/vectors.ts';
import { isNameable } from '../../models/family/classes.ts';
import {
  decideFamily,
  scoreMethods,
  type FamilyAnswer,
  type Recipe,
} from '../../models/family/combine.ts';
import { METHODS, type Method } from '../../models/family/methods.ts';
import type { Random } from '../../ml/random.ts';
import type { Weights } from '../../ml/store.ts';
import { groupedFolds } from '../images/folds.ts';
import { fitMethod, scoreHeldOut, scoresAt, type HeldOut, type Training } from './held-out.ts';
import type { FamilySample } from './sample.ts';
import { chooseRecipe, type FamiliarityRule } from './tune.ts';

export const FOLDS = 5;
/** A smaller family is not learned, and serves as one never seen. */
const LEAST_CLASS_SIZE = 16;

export interface TrainingPlan extends FamiliarityRule {
  methods: Method[];
  leastClassSize: number;
  /** All of them, unless there are so many samples that one fold measures well enough. */
  testedFolds: number[];
  onFit?: () => void;
}

export const ALL_FOLDS = Array.from({ length: FOLDS }, (_, fold) => fold);
export const SHIPPED_PLAN = {
  methods: METHODS,
  leastClassSize: LEAST_CLASS_SIZE,
  testedFolds: ALL_FOLDS,
  // This high because a packer alone lends an ordinary program's traits some familiarity.
  unfamiliarShare: 0.25,
};

export interface TrainingOutcome {
  sample: FamilySample;
  answer: FamilyAnswer;
  /** Each method's own top class. */
  picks: string[];
}

export interface TrainedFamilies {
  recipe: Recipe;
  learned: Weights[];
  /** The samples of the tested folds, answered by models and a recipe that never saw its group. */
  outerFolds: TrainingOutcome[];
  /** The samples of the small families, answered by the final model. */
  leftOut: TrainingOutcome[];
}

function outcomeOf(sample: FamilySample, scores: number[][], recipe: Recipe): TrainingOutcome {
  const picks = scores.map((method) => recipe.classes[argmax(method)]);
  return { sample, answer: decideFamily(scores, recipe), picks };
}

/**
 * An outer fold's inner folds are the other outer folds. A model trained without two folds then
 * serves as an inner model for both, which halves the work.
 */
function scoreFolds(
  training: Training,
  testedFolds: number[],
): { inner: HeldOut[]; outer: HeldOut[] }[] {
  const folds = groupedFolds(training.samples, FOLDS, training.random);
  const scored = ALL_FOLDS.map((fold) => ({
    inner: [] as HeldOut[],
    outer: testedFolds.includes(fold) ? scoreHeldOut(training, folds, [fold]) : [],
  }));
  for (let first = 0; first < FOLDS; first++) {
    for (let second = 0; second < first; second++) {
      if (!testedFolds.includes(first) && !testedFolds.includes(second)) continue;
      for (const item of scoreHeldOut(training, folds, [first, second])) {
        scored[item.fold === first ? second : first].inner.push(item);
      }
    }
  }
  return testedFolds.map((fold) => scored[fold]);
}

/** Measures the whole procedure by nested cross-validation, and then runs it on all the samples. */
export function trainFamilies(
  all: FamilySample[],
  random: Random,
  { methods, leastClassSize, testedFolds, onFit, ...rule }: TrainingPlan = SHIPPED_PLAN,
): TrainedFamilies {
  const classes = [...groupBy(all, ({ label }) => label)]
    .flatMap(([label, members]) => (members.length >= leastClassSize ? label : []))
    .sort();
  if (!classes.some(isNameable)) {
    throw new InputError(`No family has ${leastClassSize} samples to learn from.`);
  }
  const samples = all.filter(({ label }) => classes.includes(label));
  const training = { methods, samples, classes, random, onFit };
  const scored = scoreFolds(training, testedFolds);
  const outerFolds = scored.flatMap(({ inner, outer }) => {
    const recipe = chooseRecipe(inner, training, rule);
    return outer.map((item) => outcomeOf(item.sample, scoresAt(item, recipe.stages), recipe));
  });

  const untested = scored[0].inner.filter(({ fold }) => !testedFolds.includes(fold));
  const recipe = chooseRecipe(
    [...scored.flatMap(({ outer }) => outer), ...untested],
    training,
    rule,
  );
  const learned = methods.map((method, i) => fitMethod(method, recipe.stages[i], training));
  const leftOut = all
    .filter(({ label }) => !classes.includes(label))
    .map((sample) => outcomeOf(sample, scoreMethods(learned, recipe, sample.observation), recipe));
  return { recipe, learned, outerFolds, leftOut };
}
