import { useEffect, useRef, type JSX } from 'react';
import { formatPercent, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import type { Report } from '../../../report/report.ts';
import { closeRun, type Run } from '../../state/current.ts';
import { ExportButtons } from './ExportButtons.tsx';
import { FilePicker } from './FilePicker.tsx';

interface Props {
  run: Run;
  report?: Report | null;
}

function Progress({ run, report }: Props): JSX.Element {
  const share = run.bytesDone / (run.file.size || 1);
  const reading = report && !report.texture;
  const stage = report ? 'Comparing' : 'Reading the header';
  return (
    <p className="progress">
      <progress aria-label="Analysis" value={reading ? share : undefined} />
      <span>{reading ? `Reading the whole file: ${formatPercent(share)}` : `${stage}…`}</span>
      <button onClick={() => closeRun('The check was cancelled.')}>Cancel</button>
    </p>
  );
}

export function FileBar({ run, report }: Props): JSX.Element {
  const { path, file } = run;
  const complete = report?.family !== undefined;
  const heading = useRef<HTMLHeadingElement>(null);
  // The picker that had the focus may be gone, and a new result starts at the top.
  useEffect(() => heading.current?.focus(), [run.id]);
  return (
    <div className="file-bar">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {printable(path)}
        </h1>
        {complete ? (
          <p className="muted">
            {report.file.type} · {formatSize(file.size)}
          </p>
        ) : (
          <Progress run={run} report={report} />
        )}
      </div>
      <div className="actions">
        <ExportButtons
          label="Export"
          name={`${path}.bytelens`}
          disabled={!complete}
          reports={report ? [async () => report] : []}
          pictures={run.analysis?.pictures}
        />
        <FilePicker primary={false} />
      </div>
    </div>
  );
}
