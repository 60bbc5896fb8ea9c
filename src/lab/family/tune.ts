import { quantile } from 'simple-statistics';
import { minimize, type Objective } from '../../models/classifiers/minimize.ts';
import { argmax, dot } from '../../models/classifiers/vectors.ts';
import { isNameable, isOrdinary } from '../../models/family/classes.ts';
import { decide, logChances, pool, type Recipe } from '../../models/family/combine.ts';
import { METHODS } from '../../models/family/methods.ts';
import { scoresAt, type HeldOut } from './held-out.ts';
import type { FamilySample } from './sample.ts';

/** The aim for precision lies above the promised 90%, as new files do a little worse. */
export const AIMS = { precision: 0.92, ordinaryNamed: 0.01 };
/** The share of right answers that may be given up for being too far from all that is known. */
const UNFAMILIAR_SHARE = 0.05;
const VOTE_PENALTY = 1;
const FIRST_ROOT = 0.3;
const MAX_STEPS = 200;
/** No combined score reaches it. */
const NEVER = 2;

function chooseStages(heldOut: HeldOut[], classes: string[]): number[] {
  const malware = heldOut.filter(({ sample }) => !isOrdinary(sample.label));
  return METHODS.map(({ stages }, i) => {
    const rightAt = (stage: number): number =>
      malware.filter(({ sample, scores }) => classes[argmax(scores[i][stage])] === sample.label)
        .length;
    return stages[argmax(stages.map(rightAt))];
  });
}

/** By cross-entropy. Each vote is the square of what is searched for, so none turns negative. */
function chooseVotes(heldOut: HeldOut[], classes: string[], stages: number[]): number[] {
  const examples = heldOut.map((item) => ({
    logs: logChances(scoresAt(item, stages)),
    label: classes.indexOf(item.sample.label),
  }));
  const squares = (roots: Float64Array): number[] => Array.from(roots, (root) => root ** 2);
  const objective: Objective = (roots) => {
    const votes = squares(roots);
    const slopes = votes.map((vote) => VOTE_PENALTY * vote);
    let loss = dot(votes, slopes) / 2;
    for (const { logs, label } of examples) {
      const chances = pool(logs, votes);
      loss -= Math.log(chances[label]);
      logs.forEach((log, i) => (slopes[i] += dot(chances, log) - log[label]));
    }
    return { loss, gradient: roots.map((root, i) => 2 * root * slopes[i]) };
  };
  return squares(minimize(objective, new Float64Array(METHODS.length).fill(FIRST_ROOT), MAX_STEPS));
}

export interface Candidate {
  sample: Pick<FamilySample, 'label' | 'lookalikes'>;
  /** The name that it would get, if any. */
  name: string | null;
  confidence: number;
}

/** The lowest threshold that meets the aims, among ordinary programs and among lookalikes too. */
export function chooseConfidence(candidates: Candidate[]): number {
  const ordinary = candidates.filter(({ sample }) => isOrdinary(sample.label));
  const lookalikes = ordinary.filter(({ sample }) => sample.lookalikes.length > 0);
  const malware = candidates.filter(({ sample }) => !isOrdinary(sample.label));
  const meetsAims = (threshold: number): boolean => {
    const isNamed = ({ name, confidence }: Candidate): boolean =>
      name !== null && confidence >= threshold;
    const named = malware.filter(isNamed);
    const right = named.filter(({ name, sample }) => name === sample.label);
    return (
      right.length >= AIMS.precision * named.length &&
      [ordinary, lookalikes].every(
        (programs) => programs.filter(isNamed).length <= AIMS.ordinaryNamed * programs.length,
      )
    );
  };
  const thresholds = malware.flatMap(({ name, confidence }) => (name ? confidence : []));
  return thresholds.sort((a, b) => a - b).find(meetsAims) ?? NEVER;
}

/** Chooses layers, votes and thresholds from held-out scores. */
export function chooseRecipe(heldOut: HeldOut[], classes: string[]): Recipe {
  const stages = chooseStages(heldOut, classes);
  const votes = chooseVotes(heldOut, classes, stages);
  const open = { classes, stages, votes, least: { confidence: 0, familiarity: 0 } };
  const answers = heldOut.map((item) => ({ ...item, ...decide(scoresAt(item, stages), open) }));
  const right = answers.filter(({ best, sample }) => isNameable(best) && best === sample.label);
  const familiarity = quantile(
    right.map((answer) => answer.familiarity),
    UNFAMILIAR_SHARE,
  );
  const confidence = chooseConfidence(
    answers.map((answer) => ({
      ...answer,
      name: isNameable(answer.best) && answer.familiarity >= familiarity ? answer.best : null,
    })),
  );
  return { ...open, least: { confidence, familiarity } };
}
