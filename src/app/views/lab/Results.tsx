import { memo, useEffect, useRef, type JSX } from 'react';
import { toCsv } from '../../../report/csv.ts';
import { slug } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { saveCsv } from '../../browser/save-file.ts';
import type { ShownOutcome } from '../../state/lab.ts';
import { Table } from '../ui/Table.tsx';
import { NewModel } from './NewModel.tsx';
import { PlotView } from './PlotView.tsx';

export const Results = memo(function Results({ outcome }: { outcome: ShownOutcome }): JSX.Element {
  const { result, model, whyUnusable, dataName, earlier } = outcome;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <Panel
      title={earlier ? 'Earlier results' : 'Results'}
      about="Measured on samples that training did not see. They hold for data like yours, and say little about other files."
    >
      <h3 className="answer" ref={heading} tabIndex={-1}>
        {printable(`${result.title}: ${dataName}`)}
      </h3>
      {earlier && (
        <Notes notes={['These are from an earlier run, not from the data and settings above.']} />
      )}
      <ul className="notes muted">
        {result.notes.map((note, index) => (
          <li key={index}>{printable(note)}</li>
        ))}
      </ul>
      {model && !whyUnusable && <NewModel model={model} />}
      {whyUnusable && <Notes notes={[whyUnusable]} />}
      {result.tables.map(({ title, columns, rows }, index) => (
        <div key={index}>
          <div className="titled">
            <h3>{printable(title)}</h3>
            <button
              className="link"
              aria-label={`Save as CSV: ${printable(title)}`}
              onClick={() => saveCsv(slug(title), [toCsv([columns, ...rows])])}
            >
              Save as CSV
            </button>
          </div>
          <Table label={printable(title)} columns={columns} rows={rows} />
        </div>
      ))}
      {result.plots.map((plot, index) => (
        <PlotView key={index} plot={plot} />
      ))}
    </Panel>
  );
});
