import { useEffect, useRef, type JSX } from 'react';
import { formatPercent, formatSize } from '../../core/format.ts';
import { printable } from '../../core/printable.ts';
import type { Report } from '../../core/report.ts';
import { saveFile } from '../ui/save-file.ts';
import { closeRun, type Run } from './current.ts';
import { FilePicker } from './FilePicker.tsx';

interface Props {
  run: Run;
  report?: Report | null;
}

function Progress({ run, report }: Props): JSX.Element {
  const share = run.bytesDone / (run.file.size || 1);
  const reading = report && !report.texture;
  const stage = report ? 'Comparing with known families' : 'Reading the header';
  return (
    <p className="progress">
      <progress aria-label="Analysis" value={reading ? share : undefined} />
      <span>{reading ? `Reading the whole file: ${formatPercent(share)}` : `${stage}…`}</span>
      <button onClick={() => closeRun('The check was cancelled.')}>Cancel</button>
    </p>
  );
}

export function FileBar({ run, report }: Props): JSX.Element {
  const { name, size } = run.file;
  const complete = report?.family !== undefined;
  const heading = useRef<HTMLHeadingElement>(null);
  // The picker that had the focus may be gone, and a new result starts at the top.
  useEffect(() => heading.current?.focus(), [run.id]);
  const exportJson = (): void =>
    saveFile(`${name}.bytelens.json`, JSON.stringify(report, null, 2), 'application/json');
  return (
    <div className="file-bar">
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {printable(name)}
        </h1>
        {complete ? (
          <p className="muted">
            {report.file.type} · {formatSize(size)}
          </p>
        ) : (
          <Progress run={run} report={report} />
        )}
      </div>
      <div className="actions">
        <button disabled={!complete} onClick={exportJson}>
          Export JSON
        </button>
        <FilePicker primary={false} />
      </div>
    </div>
  );
}
