import { memo, type JSX } from 'react';
import type { Pictures } from '../../core/features/picture.ts';
import type { Report } from '../../core/report.ts';
import { ChecksumField } from './ChecksumField.tsx';
import { Details } from './Details.tsx';
import { FamilyPanel } from './FamilyPanel.tsx';
import { PicturesPanel } from './PicturesPanel.tsx';
import { Reasons } from './Reasons.tsx';

interface Props {
  runId: number;
  checksumText: string;
  report: Report;
  pictures?: Pictures;
}

/** All below the verdict. Memoised, so that a progress tick does not redraw it. */
export const ReportBody = memo(function ReportBody(props: Props): JSX.Element {
  const { runId, checksumText, report, pictures } = props;
  const { detection } = report.verdict;
  return (
    <>
      {detection && <Reasons detection={detection} />}
      <ChecksumField runId={runId} text={checksumText} result={report.checksum} />
      {pictures && report.file.size > 0 && <PicturesPanel report={report} pictures={pictures} />}
      {pictures && report.pe && <FamilyPanel report={report} pictures={pictures} />}
      <Details report={report} />
    </>
  );
});
