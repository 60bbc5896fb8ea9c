// Files in a tree, with a filter, and with the ways to find and compare look-alikes.
import { useCallback, useMemo, type JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import { idOf, type ListedRow } from '../../state/listed-row.ts';
import { go } from '../../state/navigation.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { Check, Search } from '../ui/fields.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { Comparison } from './Comparison.tsx';
import { FileTable } from './FileTable.tsx';
import { filtered, FILTERS } from './filters.ts';
import { LookAlikes } from './LookAlikes.tsx';
import { Similar } from './Similar.tsx';
import { useListView, type ListView } from './use-list-view.ts';

/** A file with fewer rows inside it than this gets no filter. */
const WORTH_A_FILTER = 8;

interface Props {
  scan: Scan;
  state: ScanState;
  /** The name of the file that they are inside, whose report is above. */
  parent?: string;
}

function Filters({ text, only, listed, change }: ListView): JSX.Element {
  const counts = useMemo(
    () => Object.keys(FILTERS).map((key) => [key, filtered(listed, key, '').length] as const),
    [listed],
  );
  return (
    <div className="actions filters">
      <Search
        label="Filter"
        hint="Filter by name, hash, signer, rule or address"
        value={text}
        onChange={(typed) => change({ text: typed })}
      />
      {counts.map(
        ([key, count]) =>
          (count > 0 || only === key) && (
            <button
              key={key}
              className="level"
              data-level={key}
              aria-pressed={only === key}
              onClick={() => change({ only: only === key ? null : key })}
            >
              {FILTERS[key].name}: {formatCount(count)}
            </button>
          ),
      )}
    </div>
  );
}

export function FilteredFiles({
  scan,
  state,
  parent,
  view,
}: Props & { view: ListView }): JSX.Element {
  const { running, withFamily } = state;
  const { listed, shown, order, change } = view;
  const [selection, setSelection] = useRemembered<string[]>('selection', []);
  // A later pass replaces the rows, so the selection is kept by their ids.
  const chosen = useMemo(
    () => selection.flatMap((id) => listed.find((row) => idOf(row) === id) ?? []),
    [listed, selection],
  );
  const choose = useCallback(
    (row: ListedRow) =>
      setSelection(
        selection.includes(idOf(row))
          ? selection.filter((id) => id !== idOf(row))
          : [...selection.slice(-1), idOf(row)],
      ),
    [selection, setSelection],
  );
  const open = useCallback(
    ({ origin, route }: ListedRow) => go({ scan, file: { origin, route } }),
    [scan],
  );
  const isFiltered = shown.length < listed.length;
  const isLong = parent === undefined || listed.length >= WORTH_A_FILTER;
  return (
    <>
      {isLong && <Filters {...view} />}
      {isFiltered && (
        <p className="muted">
          Showing {formatCount(shown.length)} of {countOf(listed.length, 'file')}.
          {parent === undefined && ' An export of the list has only these, in this order.'}
        </p>
      )}
      {chosen.length === 1 && (
        <Similar key={selection[0]} row={chosen[0]} rows={listed} onCompare={choose} />
      )}
      {chosen.length === 2 && (
        <Comparison
          key={String(selection)}
          scan={scan}
          pair={chosen}
          onClose={() => setSelection([])}
        />
      )}
      <FileTable
        rows={shown}
        parent={parent}
        isFlat={isFiltered}
        withFamily={withFamily}
        chosen={chosen}
        order={order}
        onOrder={(sorted) => change({ order: sorted })}
        onChoose={choose}
        onOpen={open}
      />
      {shown.length === 0 && listed.length > 0 && <p>No files match the filter.</p>}
      {chosen.length === 0 && isLong && (
        <p className="muted">
          Select one file to find similar files, or select two files to compare them.
        </p>
      )}
      {listed.some(({ isProgram }) => isProgram) && (
        <p>
          <Check value={withFamily} onChange={(wanted) => scan.compareFamilies(wanted)}>
            Also compare each program with malware families (a second or two each)
          </Check>
        </p>
      )}
      <LookAlikes
        rows={listed}
        waiting={running}
        onCompare={(pair) => setSelection(pair.map(idOf))}
      />
    </>
  );
}

/** The files inside one file. */
export function FileList({ rows, ...props }: Props & { rows: ListedRow[] }): JSX.Element {
  const view = useListView(rows);
  return (
    <section className="list-view" aria-label="Files inside">
      <h2>{countOf(view.listed.filter(({ isBody }) => !isBody).length, 'file')} inside</h2>
      <FilteredFiles {...props} view={view} />
    </section>
  );
}
