// Means, t intervals and paired t-tests over repeated runs.
import ttest from '@stdlib/stats-ttest';
import { mean } from 'd3-array';
import type { Point } from '../plots/plot.ts';
import { percent, roundedP } from './rounding.ts';

/** Values that differ by less than this differ by rounding alone. */
const LEAST_SPREAD = 1e-12;

export interface Summary {
  mean: number;
  /** Half the width of the mean's 95% t interval. Null for a single value. */
  margin: number | null;
  /** Two-sided, for a true mean of 0. Null where the values do not vary, and no test exists. */
  p: number | null;
}

/** One figure over repeats or folds. */
export function summarize(values: number[]): Summary {
  const centre = mean(values)!;
  if (values.length < 2) return { mean: centre, margin: null, p: null };
  if (Math.max(...values) - Math.min(...values) < LEAST_SPREAD) {
    return { mean: centre, margin: 0, p: null };
  }
  const { ci, pValue } = ttest(values);
  return { mean: centre, margin: ci[1] - centre, p: pValue };
}

/** `first` less `second`, which were measured on the same splits. */
export function pairedTTest(first: number[], second: number[]): Summary {
  return summarize(first.map((value, i) => value - second[i]));
}

/** The mean of some shares as a plot's point, in percent and with its interval if it has one. */
export function meanPoint(x: number, shares: number[]): Point {
  const { mean: y, margin } = summarize(shares.map((share) => 100 * share));
  if (margin === null) return { x, y };
  return { x, y, low: Math.max(0, y - margin), high: Math.min(100, y + margin) };
}

export const MARGIN_COLUMN = '95% interval (±)';

/** The cells of a mean share and of its `MARGIN_COLUMN`. */
export function meanCells(shares: number[]): (number | null)[] {
  const { mean, margin } = summarize(shares);
  return [percent(mean), percent(margin)];
}

/** The cells of a difference of shares, of its `MARGIN_COLUMN` and of its p-value. */
export function differenceCells(first: number[], second: number[]): (number | null)[] {
  const { mean, margin, p } = pairedTTest(first, second);
  return [percent(mean), percent(margin), roundedP(p)];
}
