import { useMemo, type JSX } from 'react';
import { withChecksum } from '../../core/checksum.ts';
import { useStore } from '../store.ts';
import { current } from './current.ts';
import { FileBar } from './FileBar.tsx';
import { ReportBody } from './ReportBody.tsx';
import { VerdictPanel } from './VerdictPanel.tsx';
import { Welcome } from './Welcome.tsx';

export function AnalyzeView(): JSX.Element {
  const { run, notice } = useStore(current);
  const [analysis, checksumText = ''] = [run?.analysis, run?.checksumText];
  const report = useMemo(
    () => analysis && withChecksum(analysis.report, checksumText),
    [analysis, checksumText],
  );
  return (
    <>
      {notice && (
        <p className="notice" role="alert">
          {notice}
        </p>
      )}
      {run ? <FileBar run={run} report={report} /> : <Welcome />}
      {/* Always there, because screen readers announce changes only to a region they already know. */}
      <div role="status">{report && <VerdictPanel report={report} />}</div>
      {run && report && !report.error && (
        <ReportBody
          key={run.id}
          runId={run.id}
          checksumText={checksumText}
          report={report}
          pictures={analysis?.pictures}
        />
      )}
    </>
  );
}
