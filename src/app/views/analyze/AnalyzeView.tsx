import { useMemo, type JSX } from 'react';
import { withChecksum } from '../../../checks/checksum/checksum.ts';
import { batch } from '../../state/batch.ts';
import { BatchVerdict } from '../batch/BatchVerdict.tsx';
import { BatchView } from '../batch/BatchView.tsx';
import { useStore } from '../../state/store.ts';
import { Additions } from './Additions.tsx';
import { closeRun, current } from '../../state/current.ts';
import { FileBar } from './FileBar.tsx';
import { ReportBody } from './ReportBody.tsx';
import { VerdictPanel } from './VerdictPanel.tsx';
import { Welcome } from './Welcome.tsx';

export function AnalyzeView(): JSX.Element {
  const { run, notice } = useStore(current);
  const { job } = useStore(batch);
  const [analysis, checksumText = ''] = [run?.analysis, run?.checksumText];
  const report = useMemo(
    () => analysis && withChecksum(analysis.report, checksumText),
    [analysis, checksumText],
  );
  // An archive's contents are listed under its report; any other report covers the list.
  const listCovered = job && run && !(job.files.length === 1 && job.files[0].file === run.file);
  return (
    <>
      <Additions />
      {notice && (
        <p className="notice" role="alert">
          {notice}
        </p>
      )}
      {listCovered && (
        <p>
          <button className="link" onClick={() => closeRun()}>
            ← Back to the list
          </button>
        </p>
      )}
      {run && <FileBar run={run} report={report} />}
      {!run && !job && <Welcome />}
      {/* Always there, because screen readers announce changes only to a region they already know. */}
      <div role="status">
        {job && !listCovered && <BatchVerdict />}
        {report && <VerdictPanel report={report} />}
      </div>
      {/* Hidden and not removed, so that its order and filter are still there on the way back. */}
      <div hidden={Boolean(listCovered)}>{job && <BatchView job={job} alone={!run} />}</div>
      {run && report && !report.error && (
        <ReportBody
          key={run.id}
          runId={run.id}
          file={run.file}
          checksumText={checksumText}
          report={report}
          pictures={analysis?.pictures}
        />
      )}
    </>
  );
}
