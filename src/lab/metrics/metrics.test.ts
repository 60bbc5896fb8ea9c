import { expect, it } from 'vitest';
import { accuracyOf, confusionOf, macroF1Of, perClassTable, poolConfusions } from './confusion.ts';
import { differenceCells, meanCells, pairedTTest, summarize } from './repeats.ts';

// The expected values are scikit-learn's and SciPy's.
const actual = [0, 0, 0, 0, 1, 1, 1, 2, 2, 2];
const predicted = [0, 0, 0, 1, 1, 1, 3, 0, 0, 1];
const counts = confusionOf(actual, predicted, 5);
const [first, second] = [
  [0.9, 0.85, 0.88, 0.95, 0.8],
  [0.8, 0.83, 0.8, 0.86, 0.81],
];

it('scores classes that were never predicted, never tested, or neither', () => {
  expect(accuracyOf(counts)).toBe(0.5);
  expect(macroF1Of(counts)).toBeCloseTo(0.3095238095, 9);
  expect(perClassTable('', [...'abcde'], counts).rows).toEqual([
    ['a', 4, 60, 75, 66.67],
    ['b', 3, 50, 66.67, 57.14],
    ['c', 3, null, 0, 0],
    ['d', 0, 0, null, 0],
    ['e', 0, null, null, null],
  ]);
});

it('pools folds', () => {
  const part = (from, to) => confusionOf(actual.slice(from, to), predicted.slice(from, to), 5);
  expect(poolConfusions([part(0, 3), part(3, 10)])).toEqual(counts);
});

it('gives t intervals and the paired t-test', () => {
  expect(summarize(first).margin).toBeCloseTo(0.0694666343, 9);
  expect(pairedTTest(first, second).p).toBeCloseTo(0.0604191366, 9);
  expect(differenceCells(first, second)).toEqual([5.6, 5.99, 0.06]);
});

it('claims no interval for one run, and no test where nothing varies', () => {
  expect(meanCells([0.5])).toEqual([50, null]);
  expect(differenceCells([0.3, 0.4], [0.2, 0.3])).toEqual([10, 0, null]);
});
