// Scores pairs of relatives and of strangers, and turns the scores into recall.
import { groups, mean } from 'd3-array';
import { bootstrapByGroup, type Estimate } from '../../src/lab/statistics/intervals.ts';
import { seededRandom } from '../../src/ml/random.ts';
import type { Observed } from './observe.ts';

export type Pair = [query: Observed, entry: Observed];
export type Scorer = (query: Observed, entry: Observed) => number;

export interface Pairs {
  relatives: Pair[];
  strangers: Pair[];
}

/** Each pair once, or, with other `queries`, each of those with every entry but its own original. */
export function pairsOf(entries: Observed[], queries = entries): Pairs {
  const pairs: Pairs = { relatives: [], strangers: [] };
  queries.forEach((query, i) => {
    for (const entry of queries === entries ? entries.slice(i + 1) : entries) {
      if (entry.maker !== query.maker) pairs.strangers.push([query, entry]);
      else if (entry.kin === query.kin && entry.id !== query.id)
        pairs.relatives.push([query, entry]);
    }
  });
  return pairs;
}

export const SETS = ['families', 'programs'] as const;

export function pairsBySet(files: Observed[], queries?: Observed[]): Pairs[] {
  return SETS.map((set) => {
    const own = (file: Observed): boolean => file.set === set;
    return pairsOf(files.filter(own), queries?.filter(own));
  });
}

/** The lowest score that at most this share of the pairs exceed. */
export function thresholdAt(scores: number[], falseRate: number): number {
  return Float64Array.from(scores)
    .sort()
    .at(-1 - Math.floor(falseRate * scores.length))!;
}

/** The mean of `value` over the pairs. Every family and program counts alike, whatever its size. */
export function meanByKin(relatives: Pair[], value: (pair: Pair) => number): Estimate {
  const byMaker = groups(
    relatives,
    ([{ maker }]) => maker,
    ([{ kin }]) => kin,
  ).map(([, kins]) => kins.map(([, own]) => mean(own, value)!));
  return bootstrapByGroup([byMaker], (shares) => mean(shares)!, seededRandom(1));
}

/** Whether a pair is matched, at the threshold that lets this share of these strangers through. */
export function matcherAt(
  scorer: Scorer,
  { strangers }: Pairs,
  falseRate: number,
): (pair: Pair) => number {
  const threshold = thresholdAt(
    strangers.map((pair) => scorer(...pair)),
    falseRate,
  );
  return (pair) => Number(scorer(...pair) > threshold);
}

export function recallAt(scorer: Scorer, pairs: Pairs, falseRate: number): Estimate {
  return meanByKin(pairs.relatives, matcherAt(scorer, pairs, falseRate));
}
