// Holds out rows for testing, with or without regard to duplicates.
import { group, shuffler } from 'd3-array';
import type { Random } from '../../ml/random.ts';
import type { DistinctRow } from '../../ml/tabular/distinct-row.ts';
import type { LabelledHeader } from './data-set.ts';
import type { Split } from './settings.ts';

const copiesOf = (rows: LabelledHeader[]): LabelledHeader[][] => [
  ...group(rows, ({ values }) => values).values(),
];

/**
 * Holds out `share` of the rows at random or, grouped, that share of each class's distinct rows,
 * every one with all its copies.
 */
export function holdOut(
  rows: LabelledHeader[],
  share: number,
  split: Split,
  random: Random,
): { rest: LabelledHeader[]; held: LabelledHeader[] } {
  const strata =
    split === 'random'
      ? [rows.map((row) => [row])]
      : [...group(copiesOf(rows), ([first]) => first.label).values()];
  const parts = strata.map((units) => {
    shuffler(random)(units);
    const count = Math.round(share * units.length);
    return { held: units.slice(0, count).flat(), rest: units.slice(count).flat() };
  });
  return { rest: parts.flatMap(({ rest }) => rest), held: parts.flatMap(({ held }) => held) };
}

/** Each distinct pair of values and label once, so that no work is done twice. */
export function distinctRowsOf(rows: LabelledHeader[]): DistinctRow[] {
  return copiesOf(rows)
    .flatMap((copies) => [...group(copies, ({ label }) => label).values()])
    .map((copies) => ({ ...copies[0], copies: copies.length }));
}
