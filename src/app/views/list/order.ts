// The order of a list's rows.
import { gravityOf } from '../../../report/row.ts';
import type { ListedRow } from '../../state/listed-row.ts';

/** Each column's sort key, for the order that a first click gives. `~` puts empty cells last. */
export const COLUMNS: Record<string, (row: ListedRow) => string | number> = {
  File: ({ name }) => name.toLowerCase(),
  Result: (row) => -gravityOf(row) - (row.score ?? 0) / 2,
  Signature: ({ signature }) => signature || '~',
  Family: ({ family }) => family || '~',
  Size: ({ size }) => -size,
};

export interface Order {
  column: string;
  direction: number;
}

/** The first `count` in that order, without sorting the many that are not shown. */
export function firstInOrder(
  rows: ListedRow[],
  { column, direction }: Order,
  count: number,
): ListedRow[] {
  type Keyed = { row: ListedRow; key: string | number };
  const compare = (a: Keyed, b: Keyed): number =>
    direction * (Number(a.key > b.key) - Number(a.key < b.key));
  let best: Keyed[] = [];
  let last: Keyed | undefined;
  for (const row of rows) {
    const keyed = { row, key: COLUMNS[column](row) };
    if (last && compare(keyed, last) >= 0) continue;
    if (best.push(keyed) < 2 * count) continue;
    best = best.sort(compare).slice(0, count);
    last = best.at(-1);
  }
  return best
    .sort(compare)
    .slice(0, count)
    .map(({ row }) => row);
}
