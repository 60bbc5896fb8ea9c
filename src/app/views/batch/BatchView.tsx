import { useState, type JSX } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import { messageOf } from '../../../common/errors.ts';
import { failedReport } from '../../../report/failed-report.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { analyzeFile, current } from '../../state/current.ts';
import { ExportButtons } from '../analyze/ExportButtons.tsx';
import { FilePicker } from '../analyze/FilePicker.tsx';
import { newChoice } from '../../state/latest-choice.ts';
import { useStore } from '../../state/store.ts';
import { Search } from '../ui/fields.tsx';
import { batch, fileOf, stopBatch, type Job } from '../../state/batch.ts';
import { BatchOptions } from './BatchOptions.tsx';
import { BatchTable } from './BatchTable.tsx';
import { Comparison } from './Comparison.tsx';
import { reportOf, RESULTS, type Row } from '../../state/row.ts';
import { Similar } from './Similar.tsx';

function open(row: Row): void {
  const isLatest = newChoice();
  fileOf(row).then(
    (picked) => isLatest() && analyzeFile(picked),
    (error) => isLatest() && current.update({ notice: messageOf(error) }),
  );
}

/** So that the export of a stopped list does not pass for a whole one. */
function notChecked({ path, file }: PickedFile): () => Promise<Report> {
  return async () =>
    failedReport(path, file.size, 'The check was stopped before this file was done.');
}

function matches(row: Row, text: string): boolean {
  const { name, remark, signature, family, fingerprint } = row;
  return [name, remark, signature, family, fingerprint?.sha256]
    .join('\n')
    .toLowerCase()
    .includes(text.trim().toLowerCase());
}

function Status({ job }: { job: Job }): JSX.Element {
  const { done, running } = useStore(batch);
  const total = job.files.length;
  if (!running) {
    return done < total ? (
      <p className="problem">Stopped early: some files were not checked.</p>
    ) : (
      <p className="muted">All checked.</p>
    );
  }
  return (
    <p className="progress">
      <progress aria-label="Files checked" value={total > 1 ? done / total : undefined} />
      <span>{total > 1 ? `${formatCount(done)} of ${formatCount(total)}` : 'Unpacking…'}</span>
      <button onClick={stopBatch}>Stop</button>
    </p>
  );
}

/** `alone`: it is the whole view, and not the contents of the archive whose report is above it. */
export function BatchView({ job, alone }: { job: Job; alone: boolean }): JSX.Element {
  const { rows, running, done } = useStore(batch);
  const [text, setText] = useState('');
  const [only, setOnly] = useState<string | null>(null);
  const [selection, setSelection] = useState<Row[]>([]);
  const chosen = selection.filter((row) => rows[row.id] === row);
  const shown = rows.filter((row) => (only ?? row.result) === row.result && matches(row, text));
  const choose = (row: Row): void =>
    setSelection(
      chosen.includes(row) ? chosen.filter((other) => other !== row) : [...chosen.slice(-1), row],
    );
  const Heading = alone ? 'h1' : 'h2';

  return (
    <section className="batch-view" aria-label="Many files">
      <div className="file-bar">
        <div>
          <Heading>{countOf(rows.length, 'file')}</Heading>
          <Status job={job} />
        </div>
        <div className="actions">
          <ExportButtons
            label={alone ? 'Export' : 'List as'}
            name="bytelens"
            disabled={running}
            reports={[
              ...rows.map((row) => () => reportOf(row)),
              ...(running ? [] : job.files.slice(done).map(notChecked)),
            ]}
            asList
          />
          {alone && <FilePicker primary={false} />}
        </div>
      </div>
      <div className="actions filters">
        <Search
          label="Filter"
          hint="Filter by name, hash or remark"
          value={text}
          onChange={setText}
        />
        {Object.entries(RESULTS)
          .toReversed()
          .map(([result, name]) => {
            const count = rows.filter((row) => row.result === result).length;
            return (
              (count > 0 || only === result) && (
                <button
                  key={result}
                  className="level"
                  data-level={result}
                  aria-pressed={only === result}
                  onClick={() => setOnly(only === result ? null : result)}
                >
                  {name}: {formatCount(count)}
                </button>
              )
            );
          })}
      </div>
      <BatchOptions job={job} rows={rows} />
      {chosen.length === 0 && (
        <p className="muted">Tick one file to list those like it, or two to compare them.</p>
      )}
      {chosen.length === 1 && <Similar row={chosen[0]} rows={rows} onCompare={choose} />}
      {chosen.length === 2 && (
        <Comparison
          key={chosen.map(({ id }) => id).join()}
          pair={chosen}
          onClose={() => setSelection([])}
        />
      )}
      <BatchTable
        rows={shown}
        withFamily={Boolean(job.withFamily)}
        chosen={chosen}
        onChoose={choose}
        onOpen={open}
      />
      {shown.length === 0 && rows.length > 0 && <p>No file passes the filter.</p>}
    </section>
  );
}
