import { METHODS, type Method } from '../../models/family/methods.ts';
import type { Weights } from '../../models/store.ts';
import type { Random } from '../../models/training/train-cnn.ts';
import type { FamilySample } from './sample.ts';

export interface Training {
  samples: FamilySample[];
  classes: string[];
  random: Random;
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
  return method.classifier.fit({ rows, labels, classCount: classes.length }, random);
}

/** Trains every method at every stage without the `excluded` folds, and scores those folds. */
export function scoreHeldOut(all: Training, folds: number[], excluded: number[]): HeldOut[] {
  const samples = all.samples.filter((_, i) => !excluded.includes(folds[i]));
  const heldOut: HeldOut[] = all.samples
    .map((sample, i) => ({ sample, fold: folds[i], scores: METHODS.map(() => []) }))
    .filter(({ fold }) => excluded.includes(fold));
  METHODS.forEach((method, i) => {
    for (const stage of method.stages) {
      const weights = fitMethod(method, stage, { ...all, samples });
      for (const { sample, scores } of heldOut) {
        const row = method.rowOf(sample.observation, stage);
        scores[i][stage] = method.classifier.score(weights, row);
      }
    }
  });
  return heldOut;
}

export function scoresAt({ scores }: HeldOut, stages: number[]): number[][] {
  return scores.map((byStage, i) => byStage[stages[i]]);
}
