// Measures AUCs and rates on a selection of samples, with their intervals.
import { group as groupBy, sum } from 'd3-array';
import { seededRandom } from '../../src/ml/random.ts';
import {
  bootstrapByGroup,
  widenedToWilson,
  type Estimate,
} from '../../src/lab/statistics/intervals.ts';
import { auc, totalWeight } from '../../src/lab/statistics/roc.ts';
import type { ScoredSample } from './calibration.ts';
import type { Sample } from './samples.ts';
import { weightedByGroup, weightedByRow, type Weighted } from './weights.ts';

/** A figure has the same interval wherever the card shows it. */
const BOOTSTRAP_SEED = 1;

export type Selection = (sample: Sample) => boolean;

/** Null where there are no rows to measure it on. */
export type Figure = (Estimate & { rows: number; groups: number }) | null;

/** Stock stubs are left out, because the analyzer does not judge them. */
export const ordinaryProgram: Selection = ({ pool, origin }) => pool === 'corpus' && !origin?.stub;
export const tableOrdinary: Selection = ({ pool }) => pool === 'old-ordinary';
export const bazaar: Selection = ({ pool }) => pool === 'bazaar';
export const ransomware: Selection = ({ pool }) => pool === 'ransomware';

export const both =
  (first: Selection, second: Selection): Selection =>
  (sample) =>
    first(sample) && second(sample);

/** Malware counts by row, and ordinary files by publisher. */
export function weighted(samples: ScoredSample[], selection: Selection): Weighted<ScoredSample>[] {
  const chosen = samples.filter(selection);
  return chosen[0]?.malware ? weightedByRow(chosen) : weightedByGroup(chosen);
}

const inGroups = <Item extends { group: string }>(items: Item[]): Item[][] => [
  ...groupBy(items, ({ group }) => group).values(),
];

/** Its counts are those of the ordinary side, which is the thinner in groups. */
export function aucFigure(
  samples: ScoredSample[],
  [malware, ordinary]: [Selection, Selection],
): Figure {
  const sides = [malware, ordinary].map((side) => inGroups(weighted(samples, side)));
  if (sides.some((groups) => groups.length === 0)) return null;
  const counts = { rows: sides[1].flat().length, groups: sides[1].length };
  return { ...bootstrapByGroup(sides, auc, seededRandom(BOOTSTRAP_SEED)), ...counts };
}

/** The share of the items' weight that passes `test`. */
export function groupedShare<Item extends { group: string; weight: number }>(
  items: Item[],
  test: (item: Item) => boolean,
): Figure {
  if (items.length === 0) return null;
  // A group is redrawn whole, so its totals are enough.
  const groups = inGroups(items).map((members) => [
    { weight: totalWeight(members), passing: totalWeight(members.filter(test)) },
  ]);
  const estimate = bootstrapByGroup(
    [groups],
    (drawn) => sum(drawn, ({ passing }) => passing) / totalWeight(drawn),
    seededRandom(BOOTSTRAP_SEED),
  );
  return { ...widenedToWilson(estimate, groups.length), rows: items.length, groups: groups.length };
}

export function shareFigure(
  samples: ScoredSample[],
  selection: Selection,
  test: (sample: ScoredSample) => boolean,
): Figure {
  return groupedShare(weighted(samples, selection), test);
}
