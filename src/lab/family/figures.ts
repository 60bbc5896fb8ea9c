// Measures a family model's held-out answers, with confidence intervals.
import { group as groupBy } from 'd3-array';
import type { Random } from '../../ml/random.ts';
import { bootstrapByGroup, widenedToWilson, type Estimate } from '../statistics/intervals.ts';
import type { TrainingOutcome } from './train.ts';

export interface Share extends Estimate {
  hits: number;
  count: number;
  groups: number;
}

export const isRight = ({ answer, sample }: TrainingOutcome): boolean =>
  answer.best === sample.label;
export const isNamed = ({ answer }: TrainingOutcome): boolean => answer.outcome === 'named';

/**
 * How many of the outcomes are hits. The interval spans Wilson's and a bootstrap over groups:
 * the first ignores that a group's members are alike, and the second has no width at 0 or 100%.
 */
export function shareOf(
  outcomes: TrainingOutcome[],
  isHit: (outcome: TrainingOutcome) => boolean,
  random: Random,
): Share {
  const share = (items: TrainingOutcome[]): number => items.filter(isHit).length / items.length;
  const groups = [...groupBy(outcomes, ({ sample }) => sample.group).values()];
  const byGroup = bootstrapByGroup([groups], share, random);
  return {
    ...widenedToWilson(byGroup, outcomes.length),
    hits: outcomes.filter(isHit).length,
    count: outcomes.length,
    groups: groups.length,
  };
}
