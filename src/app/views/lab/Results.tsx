// A run's result: its finding first, then its model, method, tables and plots.
import { memo, useEffect, useRef, type JSX } from 'react';
import { captionOf, labTableCsv } from '../../../lab/plots/exports.ts';
import type { LabTable } from '../../../lab/result.ts';
import { slug } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { saveCsv } from '../../browser/save-file.ts';
import { lab, type ShownOutcome } from '../../state/lab.ts';
import { Table } from '../ui/Table.tsx';
import { NewModel } from './NewModel.tsx';
import { PlotView } from './PlotView.tsx';

interface Saved {
  caption: string;
  /** Tells this run's files from those of a run with the other split. */
  variant: string;
}

function ResultTable({ table, caption, variant }: Saved & { table: LabTable }): JSX.Element {
  const title = printable(table.title);
  // A single repeat leaves the intervals' columns empty.
  const filled = <T,>(cells: T[]): T[] =>
    cells.filter((_, column) => table.rows.some((row) => row[column] !== null));
  return (
    <div className="result-table">
      <div className="titled">
        <h3>{title}</h3>
        <button
          className="link"
          aria-label={`Save as CSV: ${title}`}
          onClick={() => saveCsv(slug(`${title} ${variant}`), [labTableCsv(table, caption)])}
        >
          Save as CSV
        </button>
      </div>
      <Table label={title} columns={filled(table.columns)} rows={table.rows.map(filled)} />
    </div>
  );
}

export const Results = memo(function Results({ outcome }: { outcome: ShownOutcome }): JSX.Element {
  const { result, model, whyUnusable, dataName, earlier } = outcome;
  const { finding } = result;
  const caption = captionOf(result, dataName);
  const heading = useRef<HTMLHeadingElement>(null);
  const saved = { caption, variant: result.split };
  const wasShown = useRef(false);
  useEffect(() => {
    // Effects run again on a return to the Lab, where a later run's progress must stay in view.
    if (wasShown.current) return;
    wasShown.current = true;
    if (lab.state.progress) return;
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest('section')?.scrollIntoView();
  }, []);
  return (
    <Panel
      title={earlier ? 'Earlier results' : 'Results'}
      about={`${result.title}, measured on samples that were not used for training. The paper’s figures are from its own data.`}
    >
      {earlier && (
        <Notes
          notes={[
            'These results are from an earlier run. The data and settings of that run are listed below.',
          ]}
        />
      )}
      <h3 className="answer finding" ref={heading} tabIndex={-1}>
        {printable(finding.sentence)}
      </h3>
      <p className="muted caption">
        {printable(caption)} The paper: <cite>{finding.paper}</cite>.
      </p>
      <PlotView plot={finding.chart} {...saved} />
      {whyUnusable ? (
        <Notes notes={[whyUnusable]} />
      ) : (
        model && <NewModel model={model} isRandom={result.split === 'random'} />
      )}
      <h3 className="titled">How it was measured</h3>
      <ul className="notes muted">
        {result.notes.map((note, index) => (
          <li key={index}>{printable(note)}</li>
        ))}
      </ul>
      {result.tables.map((table, index) => (
        <ResultTable key={index} table={table} {...saved} />
      ))}
      {result.plots.map((plot, index) => (
        <PlotView key={index} plot={plot} {...saved} />
      ))}
    </Panel>
  );
});
