// Many files: those that the user gave, or those inside one.
import { useCallback, useMemo, type JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Indicator } from '../../../common/indicators/indicator.ts';
import { failedReport } from '../../../report/failed-report.ts';
import { mergeIndicators } from '../../../report/indicators.ts';
import type { Report } from '../../../report/report.ts';
import { idOf, listedReport, type ListedRow } from '../../state/listed-row.ts';
import { go } from '../../state/navigation.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { ExportButtons } from '../analyze/ExportButtons.tsx';
import { FilePicker } from '../analyze/FilePicker.tsx';
import { Indicators } from '../analyze/Indicators.tsx';
import { Check, Search } from '../ui/fields.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { Comparison } from './Comparison.tsx';
import { FileTable } from './FileTable.tsx';
import { filtered, FILTERS } from './filters.ts';
import { ListStatus } from './ListStatus.tsx';
import { LookAlikes } from './LookAlikes.tsx';
import { firstInOrder } from './order.ts';
import { PasswordField } from './PasswordField.tsx';
import { Similar } from './Similar.tsx';

interface Props {
  scan: Scan;
  state: ScanState;
  rows: ListedRow[];
  /** The name of the file that they are inside, whose report is above. */
  parent?: string;
}

/** Lists the unchecked files too, so that the export of a stopped list does not look complete. */
function uncheckedReports({ files }: Scan, rows: ListedRow[]): (() => Promise<Report>)[] {
  const done = new Set(rows.filter(({ route }) => route.length === 0).map(({ origin }) => origin));
  return files
    .filter((_, origin) => !done.has(origin))
    .map(
      ({ path, file }) =>
        async () =>
          failedReport({ name: path, parent: null, size: file.size }, { code: 'stopped' }),
    );
}

const isSameFile = (a: ListedRow, b: ListedRow): boolean =>
  a.origin === b.origin && idOf(a) === idOf(b);

function headingOf({ files }: Scan, rows: ListedRow[]): string {
  const inside = rows.reduce((count, { route }) => count + Number(route.length > 0), 0);
  return countOf(files.length, 'file') + (inside > 0 ? `, with ${formatCount(inside)} inside` : '');
}

function indicatorsOf(rows: ListedRow[]): Indicator[] {
  return rows.reduce(
    (known, { name, indicators }) => mergeIndicators(known, { file: { name }, indicators }),
    [] as Indicator[],
  );
}

export function ListView({ scan, state, rows, parent }: Props): JSX.Element {
  const { running, withFamily } = state;
  const [text, setText] = useRemembered('filter text', '');
  const [only, setOnly] = useRemembered<string | null>('filter', null);
  const [order, setOrder] = useRemembered('order', { column: 'Result', direction: 1 });
  const [selection, setSelection] = useRemembered<ListedRow[]>('selection', []);
  // A later pass replaces the rows, so the selection is matched by file.
  const chosen = useMemo(
    () => selection.flatMap((ticked) => rows.find((row) => isSameFile(row, ticked)) ?? []),
    [rows, selection],
  );
  const shown = useMemo(() => filtered(rows, only, text), [rows, only, text]);
  const counts = useMemo(
    () => Object.keys(FILTERS).map((key) => [key, filtered(rows, key, '').length] as const),
    [rows],
  );
  const isAlone = parent === undefined;
  const indicators = useMemo(
    () => (isAlone && !running ? indicatorsOf(rows) : []),
    [rows, isAlone, running],
  );
  const choose = useCallback(
    (row: ListedRow) =>
      setSelection(
        selection.some((other) => isSameFile(other, row))
          ? selection.filter((other) => !isSameFile(other, row))
          : [...selection.slice(-1), row],
      ),
    [selection, setSelection],
  );
  const open = useCallback(
    ({ origin, route }: ListedRow) => go({ scan, file: { origin, route } }),
    [scan],
  );
  const isFiltered = shown.length < rows.length;
  const part = `${formatCount(shown.length)} of ${countOf(rows.length, 'file')}`;

  return (
    <section className="list-view" aria-label={isAlone ? 'Many files' : 'Contents'}>
      <div className="file-bar">
        <div>
          {isAlone ? (
            <h1 tabIndex={-1}>{headingOf(scan, rows)}</h1>
          ) : (
            <h2>Contents: {countOf(rows.length, 'file')}</h2>
          )}
          {isAlone && <ListStatus scan={scan} state={state} />}
        </div>
        <div className="actions">
          <ExportButtons
            label={isAlone ? 'Export' : 'List as'}
            name="bytelens"
            disabled={running}
            listed={() => [
              ...firstInOrder(shown, order, shown.length).map((row) => () => listedReport(row)),
              ...(isAlone && !isFiltered ? uncheckedReports(scan, rows) : []),
            ]}
            selection={
              isFiltered
                ? `The list was filtered, so this export contains only ${part}.`
                : undefined
            }
          />
          {isAlone && <FilePicker primary={false} />}
        </div>
      </div>
      {isAlone && (
        <PasswordField locked={rows.filter((row) => row.isLocked).length} busy={running} />
      )}
      <div className="actions filters">
        <Search
          label="Filter"
          hint="Filter by name, hash, signer, rule or address"
          value={text}
          onChange={setText}
        />
        {counts.map(
          ([key, count]) =>
            (count > 0 || only === key) && (
              <button
                key={key}
                className="level"
                data-level={key}
                aria-pressed={only === key}
                onClick={() => setOnly(only === key ? null : key)}
              >
                {FILTERS[key].name}: {formatCount(count)}
              </button>
            ),
        )}
      </div>
      {isFiltered && (
        <p className="muted">
          Showing {part}. If you export the list, only these files are included, in this order.
        </p>
      )}
      {rows.some(({ isProgram }) => isProgram) && (
        <p>
          <Check value={withFamily} onChange={(wanted) => scan.compareFamilies(wanted)}>
            Also compare each program with malware families (takes a second or two per program)
          </Check>
        </p>
      )}
      <LookAlikes rows={rows} waiting={running} onCompare={setSelection} />
      {chosen.length === 1 && (
        <Similar key={chosen[0].name} row={chosen[0]} rows={rows} onCompare={choose} />
      )}
      {chosen.length === 2 && (
        <Comparison
          key={chosen.map(({ name }) => name).join()}
          scan={scan}
          pair={chosen}
          onClose={() => setSelection([])}
        />
      )}
      <FileTable
        rows={shown}
        parent={parent}
        withFamily={withFamily}
        chosen={chosen}
        order={order}
        onOrder={setOrder}
        onChoose={choose}
        onOpen={open}
      />
      {shown.length === 0 && rows.length > 0 && <p>No files match the filter.</p>}
      {chosen.length === 0 && rows.length > 1 && (
        <p className="muted">
          Select one file to find similar files, or select two files to compare them.
        </p>
      )}
      <Indicators indicators={indicators} />
    </section>
  );
}
