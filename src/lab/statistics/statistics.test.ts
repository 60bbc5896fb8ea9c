import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { seededRandom } from '../../ml/random.ts';
import { bootstrapByGroup, wilsonInterval } from './intervals.ts';
import { auc, rocCurve, thresholdFor, weightedShare } from './roc.ts';
import reference from './statistics.reference.json';

const withLabel = (wanted) =>
  reference.scores
    .map((score, i) => ({ score, weight: reference.weights[i] }))
    .filter((_, i) => reference.labels[i] === wanted);
const [positives, negatives] = [withLabel(1), withLabel(0)];

test('the weighted ROC curve and its area agree with scikit-learn, ties included', () => {
  expect(auc(positives, negatives)).toBeCloseTo(reference.auc, 7);
  expect(rocCurve(positives, negatives)).toEqual(
    reference.recall.map((recall, i) => ({
      recall: expect.closeTo(recall, 7),
      falseAlarms: expect.closeTo(reference.falseAlarms[i], 7),
    })),
  );
});

test.each([0.01, 0.05, 0.3])('a threshold for %f is the lowest that keeps to it', (share) => {
  const threshold = thresholdFor(negatives, share);
  const reaching = (least) => weightedShare(negatives, ({ score }) => score >= least);
  expect(reaching(threshold)).toBeLessThanOrEqual(share);
  expect(reaching(threshold - 0.001)).toBeGreaterThan(share);
});

test.each(reference.wilson)(
  "Wilson's interval for %i of %i agrees with SciPy",
  (hits, count, low, high) => {
    const found = wilsonInterval(hits / count, count);
    expect([found.low, found.high]).toEqual([expect.closeTo(low, 7), expect.closeTo(high, 7)]);
  },
);

test('the bootstrap is as wide as the number of groups makes it, however large they are', () => {
  const groups = Array.from({ length: 100 }, (_, i) => new Array(30).fill(i % 2));
  const { value, low, high } = bootstrapByGroup([groups], mean, seededRandom(1));
  const standardError = 0.5 / Math.sqrt(groups.length);
  expect(value).toBe(0.5);
  expect((high - low) / (2 * 1.96 * standardError)).toBeCloseTo(1, 0.6);
});
