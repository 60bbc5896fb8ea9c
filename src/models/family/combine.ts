// Combines the methods' scores into one answer, and decides whether to abstain.
import type { FamilyOutcome } from '../../checks/models/answers.ts';
import { argmax, softmax } from '../../ml/classifiers/vectors.ts';
import type { Weights } from '../../ml/store.ts';
import { isNameable, isOrdinary } from './classes.ts';
import type { Method } from './methods.ts';
import type { Observation } from './observation.ts';

/** Bounds what one method can do to a class, since any of them can be sure and wrong. */
const LEAST_PROBABILITY = 0.005;

/** What cross-validation chooses. `stages` and `votes` follow `methods`. */
export interface Recipe {
  /** The first one's score is also the familiarity. */
  methods: Method[];
  classes: string[];
  stages: number[];
  /** Each method's weight in the combined score. */
  votes: number[];
  /** A name needs at least its family's combined score, and this much familiarity. */
  least: { confidence: Record<string, number>; familiarity: number };
}

export interface FamilyAnswer {
  /** The combined score of each class. */
  probabilities: number[];
  best: string;
  confidence: number;
  /** How much it is like the samples of `best`: 0 far from all of them. */
  familiarity: number;
  outcome: FamilyOutcome;
}

/** Each method's score for each class. */
export function scoreMethods(
  learned: Weights[],
  { methods, stages }: Recipe,
  observation: Observation,
): number[][] {
  return methods.map(
    ({ classifier, rowOf }, i) => classifier.score(learned[i], [rowOf(observation, stages[i])])[0],
  );
}

export function logProbabilities(scores: number[][], methods: Method[]): number[][] {
  return methods.map(({ probabilitiesOf }, i) =>
    probabilitiesOf(scores[i]).map((probability) => Math.log(probability + LEAST_PROBABILITY)),
  );
}

/** The weighted geometric mean of the methods' probabilities. */
export function pool(logs: number[][], votes: number[]): number[] {
  return softmax(
    logs[0].map((_, label) => votes.reduce((sum, vote, i) => sum + vote * logs[i][label], 0)),
  );
}

function outcomeOf(
  answer: Omit<FamilyAnswer, 'outcome'>,
  least: Recipe['least'],
): FamilyAnswer['outcome'] {
  if (answer.familiarity < least.familiarity) return 'unfamiliar';
  if (isOrdinary(answer.best)) return 'ordinary';
  if (!isNameable(answer.best)) return 'catch-all';
  return answer.confidence >= least.confidence[answer.best] ? 'named' : 'unsure';
}

export function decideFamily(
  scores: number[][],
  { methods, classes, votes, least }: Recipe,
): FamilyAnswer {
  const probabilities = pool(logProbabilities(scores, methods), votes);
  const top = argmax(probabilities);
  const answer = {
    probabilities,
    best: classes[top],
    confidence: probabilities[top],
    familiarity: scores[0][top],
  };
  return { ...answer, outcome: outcomeOf(answer, least) };
}
