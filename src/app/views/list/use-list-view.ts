// How the user has filtered and sorted a list.
import { useMemo } from 'react';
import type { ListedRow } from '../../state/listed-row.ts';
import { useRemembered } from '../ui/use-remembered.ts';
import { filtered } from './filters.ts';
import type { Order } from './order.ts';
import { isListed } from './tree.ts';

export interface ListView {
  text: string;
  only: string | null;
  order: Order;
  change(changes: Partial<Pick<ListView, 'text' | 'only' | 'order'>>): void;
  /** The rows without a filter, and with it. */
  listed: ListedRow[];
  shown: ListedRow[];
}

export function useListView(rows: ListedRow[]): ListView {
  const [view, setView] = useRemembered('list view', {
    text: '',
    only: null as string | null,
    order: { column: 'Result', direction: 1 },
  });
  const listed = useMemo(() => rows.filter(isListed), [rows]);
  const shown = useMemo(
    () => filtered(listed, view.only, view.text),
    [listed, view.only, view.text],
  );
  return { ...view, listed, shown, change: (changes) => setView({ ...view, ...changes }) };
}
