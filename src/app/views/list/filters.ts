// The ways to narrow a list. A row can pass several, as a warning or a gap is no level.
import { refang } from '../../../common/defang.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { isProvisional, type ListedRow } from '../../state/listed-row.ts';

interface Filter {
  name: string;
  passes(row: ListedRow): boolean;
}

export const FILTERS: Record<string, Filter> = {
  warning: { name: 'Warning', passes: ({ outcome }) => outcome === 'warning' },
  ...Object.fromEntries(
    Object.entries(LEVEL_NAMES).map(([wanted, name]) => [
      wanted,
      { name, passes: (row: ListedRow) => row.level === wanted && !isProvisional(row) },
    ]),
  ),
  provisional: { name: 'Provisional', passes: isProvisional },
  error: { name: 'Not fully checked', passes: ({ hasGap }) => hasGap },
};

export function filtered(rows: ListedRow[], only: string | null, text: string): ListedRow[] {
  const wanted = text.trim().toLowerCase();
  const address = refang(wanted);
  if (only === null && wanted === '') return rows;
  return rows.filter(
    (row) =>
      (only === null || FILTERS[only].passes(row)) &&
      (row.searchText.includes(wanted) || row.searchText.includes(address)),
  );
}
