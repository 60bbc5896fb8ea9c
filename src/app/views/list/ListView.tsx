// The several files that the user gave.
import { useMemo, type JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Indicator } from '../../../common/indicators/indicator.ts';
import { failedReport } from '../../../report/failed-report.ts';
import { mergeIndicators } from '../../../report/indicators.ts';
import type { Report } from '../../../report/report.ts';
import { listedReport, type ListedRow } from '../../state/listed-row.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { ExportMenu } from '../analyze/ExportMenu.tsx';
import { FilePicker } from '../analyze/FilePicker.tsx';
import { Indicators } from '../report/Indicators.tsx';
import { FilteredFiles } from './FileList.tsx';
import { ListStatus } from './ListStatus.tsx';
import { firstInOrder } from './order.ts';
import { PasswordField } from './PasswordField.tsx';
import { useListView } from './use-list-view.ts';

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

function headingOf({ files }: Scan, rows: ListedRow[]): string {
  const inside = rows.reduce(
    (count, { route, isBody }) => count + Number(route.length > 0 && !isBody),
    0,
  );
  return countOf(files.length, 'file') + (inside > 0 ? `, with ${formatCount(inside)} inside` : '');
}

function indicatorsOf(rows: ListedRow[]): Indicator[] {
  return rows.reduce(
    (known, { name, indicators }) => mergeIndicators(known, { file: { name }, indicators }),
    [] as Indicator[],
  );
}

export function ListView({ scan, state }: { scan: Scan; state: ScanState }): JSX.Element {
  const { rows, running } = state;
  const view = useListView(rows);
  const { listed, shown, order } = view;
  const indicators = useMemo(() => (running ? [] : indicatorsOf(rows)), [rows, running]);
  const locked = useMemo(
    () => rows.filter(({ isLocked }) => isLocked).map(({ name }) => name),
    [rows],
  );
  const isFiltered = shown.length < listed.length;
  const exported = isFiltered ? shown : rows;
  return (
    <section className="list-view" aria-label="Many files">
      <div className="file-bar">
        <div>
          <h1 tabIndex={-1}>{headingOf(scan, rows)}</h1>
          <ListStatus scan={scan} state={state} />
        </div>
        <div className="actions">
          <ExportMenu
            name="bytelens"
            disabled={running}
            listed={() => [
              ...firstInOrder(exported, order, exported.length).map(
                (row) => () => listedReport(row),
              ),
              ...(isFiltered ? [] : uncheckedReports(scan, rows)),
            ]}
            selection={
              isFiltered
                ? `The list was filtered, so this export contains only ${formatCount(shown.length)} of ${countOf(listed.length, 'file')}.`
                : undefined
            }
          />
          <FilePicker primary={false} />
        </div>
      </div>
      <PasswordField locked={locked} busy={running} />
      <FilteredFiles scan={scan} state={state} view={view} />
      <Indicators indicators={indicators} />
    </section>
  );
}
