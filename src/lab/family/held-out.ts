// Scores samples with models that were trained without their folds.
import type { Method } from '../../models/family/methods.ts';
import type { Random } from '../../ml/random.ts';
import type { Weights } from '../../ml/store.ts';
import type { FamilySample } from './sample.ts';

export interface Training {
  methods: Method[];
  samples: FamilySample[];
  classes: string[];
  random: Random;
  onFit?: () => void;
}

/** A sample as models that never saw its group score it. */
export interface HeldOut {
  sample: FamilySample;
  fold: number;
  /** By method, then by stage, then by class. */
  scores: number[][][];
}

export function fitMethod(method: Method, stage: number, training: Training): Weights {
  const { samples, classes, random } = training;
  const rows = samples.map(({ observation }) => method.rowOf(observation, stage));
  const labels = samples.map(({ label }) => classes.indexOf(label));
  training.onFit?.();
  return method.classifier.fit({ rows, labels, classCount: classes.length }, random);
}

/**
 * Trains every method at every stage without the `excluded` folds, and scores those folds.
 * A class that lies wholly in them was not learned, and is not scored.
 */
export function scoreHeldOut(all: Training, folds: number[], excluded: number[]): HeldOut[] {
  const samples = all.samples.filter((_, i) => !excluded.includes(folds[i]));
  const learned = new Set(samples.map(({ label }) => label));
  const heldOut: HeldOut[] = all.samples
    .map((sample, i) => ({ sample, fold: folds[i], scores: all.methods.map(() => []) }))
    .filter(({ sample, fold }) => excluded.includes(fold) && learned.has(sample.label));
  if (heldOut.length === 0) return heldOut;
  all.methods.forEach((method, i) => {
    for (const stage of method.stages) {
      const weights = fitMethod(method, stage, { ...all, samples });
      const rows = heldOut.map(({ sample }) => method.rowOf(sample.observation, stage));
      method.classifier
        .score(weights, rows)
        .forEach((scores, at) => (heldOut[at].scores[i][stage] = scores));
    }
  });
  return heldOut;
}

export function scoresAt({ scores }: HeldOut, stages: number[]): number[][] {
  return scores.map((byStage, i) => byStage[stages[i]]);
}
