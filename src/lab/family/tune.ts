// Chooses a family model's layers, weights and thresholds from held-out scores.
import { quantile } from 'simple-statistics';
import { minimize, type Objective } from '../../ml/classifiers/minimize.ts';
import { argmax, dot } from '../../ml/classifiers/vectors.ts';
import { isNameable, isOrdinary } from '../../models/family/classes.ts';
import { decideFamily, logProbabilities, pool, type Recipe } from '../../models/family/combine.ts';
import { scoresAt, type HeldOut } from './held-out.ts';
import type { FamilySample } from './sample.ts';

/** The share of names that must be right. It is above the promised 90%, as new files do a little worse. */
export const PRECISION_AIM = 0.92;
/** A name must outweigh all other classes together. */
const LEAST_CONFIDENCE = 0.5;
/** How far a family's threshold clears the ordinary programs that were taken for it. */
const CLEARANCE = 0.001;
const VOTE_PENALTY = 1;
const FIRST_ROOT = 0.3;
const MAX_STEPS = 200;
/** A threshold that no combined score can reach. */
const NEVER = 2;

export interface FamiliarityRule {
  /** The share of correct answers that may be rejected as unfamiliar. */
  unfamiliarShare: number;
  /** No file that is less familiar gets a name, whatever that share allows. */
  leastFamiliarity?: number;
}

type Subject = Pick<Recipe, 'methods' | 'classes'>;

function chooseStages(heldOut: HeldOut[], { methods, classes }: Subject): number[] {
  const malware = heldOut.filter(({ sample }) => !isOrdinary(sample.label));
  return methods.map(({ stages }, i) => {
    const rightAt = (stage: number): number =>
      malware.filter(({ sample, scores }) => classes[argmax(scores[i][stage])] === sample.label)
        .length;
    return stages[argmax(stages.map(rightAt))];
  });
}

/** Minimizes the cross-entropy over the votes' square roots, so that no vote turns negative. */
function chooseVotes(
  heldOut: HeldOut[],
  { methods, classes }: Subject,
  stages: number[],
): number[] {
  const examples = heldOut.map((item) => ({
    logs: logProbabilities(scoresAt(item, stages), methods),
    label: classes.indexOf(item.sample.label),
  }));
  const squares = (roots: Float64Array): number[] => Array.from(roots, (root) => root ** 2);
  const objective: Objective = (roots) => {
    const votes = squares(roots);
    // The loss's derivative by each vote.
    const byVote = votes.map((vote) => VOTE_PENALTY * vote);
    let loss = dot(votes, byVote) / 2;
    for (const { logs, label } of examples) {
      const probabilities = pool(logs, votes);
      loss -= Math.log(probabilities[label]);
      logs.forEach((log, i) => (byVote[i] += dot(probabilities, log) - log[label]));
    }
    return { loss, gradient: roots.map((root, i) => 2 * root * byVote[i]) };
  };
  return squares(minimize(objective, new Float64Array(methods.length).fill(FIRST_ROOT), MAX_STEPS));
}

/** A held-out sample that only its confidence could keep from being named. */
export interface Candidate {
  sample: Pick<FamilySample, 'label'>;
  best: string;
  confidence: number;
}

/**
 * Each family's threshold clears every ordinary program taken for it, since some families are
 * little more than a compiler's look. A common floor then rises until the names are precise enough.
 */
export function chooseConfidence(
  candidates: Candidate[],
  families: string[],
): Record<string, number> {
  const ordinary = candidates.filter(({ sample }) => isOrdinary(sample.label));
  const thresholdsAbove = (floor: number): Record<string, number> => {
    const thresholds = Object.fromEntries(families.map((family) => [family, floor]));
    for (const { best, confidence } of ordinary) {
      thresholds[best] = Math.max(thresholds[best], confidence + CLEARANCE);
    }
    return thresholds;
  };
  const isPrecise = (floor: number): boolean => {
    const thresholds = thresholdsAbove(floor);
    const named = candidates.filter(({ best, confidence }) => confidence >= thresholds[best]);
    const right = named.filter(({ best, sample }) => best === sample.label);
    return right.length >= PRECISION_AIM * named.length;
  };
  const floors = candidates.map(({ confidence }) => Math.max(LEAST_CONFIDENCE, confidence));
  return thresholdsAbove(floors.sort((a, b) => a - b).find(isPrecise) ?? NEVER);
}

/** Chooses layers, votes and thresholds from held-out scores. */
export function chooseRecipe(
  heldOut: HeldOut[],
  { methods, classes }: Subject,
  { unfamiliarShare, leastFamiliarity = -Infinity }: FamiliarityRule,
): Recipe {
  const stages = chooseStages(heldOut, { methods, classes });
  const votes = chooseVotes(heldOut, { methods, classes }, stages);
  const open = { methods, classes, stages, votes, least: { confidence: {}, familiarity: 0 } };
  const answers = heldOut.map((item) => ({
    ...item,
    ...decideFamily(scoresAt(item, stages), open),
  }));
  const right = answers.filter(({ best, sample }) => isNameable(best) && best === sample.label);
  if (right.length === 0) return open;
  const familiarity = Math.max(
    leastFamiliarity,
    quantile(
      right.map((answer) => answer.familiarity),
      unfamiliarShare,
    ),
  );
  const confidence = chooseConfidence(
    answers.filter((answer) => isNameable(answer.best) && answer.familiarity >= familiarity),
    classes.filter(isNameable),
  );
  return { ...open, least: { confidence, familiarity } };
}
