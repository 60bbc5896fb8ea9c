// ROC curves, their area and thresholds, for weighted examples.
import { sum } from 'simple-statistics';

export interface Scored {
  score: number;
  weight: number;
}

export interface RocPoint {
  falseAlarms: number;
  recall: number;
}

export const totalWeight = (items: { weight: number }[]): number =>
  sum(items.map(({ weight }) => weight));

/** From (0, 0) to (1, 1), with one point for each distinct score. */
export function rocCurve(positives: Scored[], negatives: Scored[]): RocPoint[] {
  const [allPositive, allNegative] = [totalWeight(positives), totalWeight(negatives)];
  const steps = [
    ...positives.map(({ score, weight }) => ({ score, up: weight / allPositive, right: 0 })),
    ...negatives.map(({ score, weight }) => ({ score, up: 0, right: weight / allNegative })),
  ].sort((a, b) => b.score - a.score);
  const points = [{ falseAlarms: 0, recall: 0 }];
  let [falseAlarms, recall] = [0, 0];
  steps.forEach(({ score, up, right }, i) => {
    falseAlarms += right;
    recall += up;
    if (steps[i + 1]?.score !== score) points.push({ falseAlarms, recall });
  });
  return points;
}

/** The weighted area under the ROC curve; a tie counts half. NaN when a side is empty. */
export function auc(positives: Scored[], negatives: Scored[]): number {
  if (positives.length === 0 || negatives.length === 0) return NaN;
  const points = rocCurve(positives, negatives);
  const strip = (to: RocPoint, i: number): number =>
    ((to.falseAlarms - points[i].falseAlarms) * (to.recall + points[i].recall)) / 2;
  return sum(points.slice(1).map(strip));
}

/** Keeps a threshold clear of the score below it, whichever back end computes that score. */
const CLEARANCE = 1e-5;

/** A threshold, as low as it can be, that at most `share` of the items' weight reaches. */
export function thresholdFor(items: Scored[], share: number): number {
  const sorted = items.toSorted((a, b) => b.score - a.score);
  let allowance = share * totalWeight(items);
  const firstKeptOut = sorted.find(({ weight }) => (allowance -= weight) < 0);
  return (firstKeptOut?.score ?? 0) + CLEARANCE;
}

/** The share of the items' weight that passes `test`. */
export function weightedShare<Item extends Scored>(
  items: Item[],
  test: (item: Item) => boolean,
): number {
  return totalWeight(items.filter(test)) / totalWeight(items);
}
