import { memo, useMemo, useRef, useState, type JSX } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Pictures } from '../../../features/picture.ts';
import { findingsOf } from '../../../report/highlights.ts';
import type { Report } from '../../../report/report.ts';
import { BytesPanel } from '../bytes/BytesPanel.tsx';
import { FocusContext, type Focus } from '../bytes/focus.ts';
import { EvidencePanel } from '../evidence/EvidencePanel.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Panel } from '../ui/Panel.tsx';
import { ChecksumField } from './ChecksumField.tsx';
import { Details } from './Details.tsx';
import { FamilyPanel } from './FamilyPanel.tsx';
import { PicturesPanel } from './PicturesPanel.tsx';
import { Reasons } from './Reasons.tsx';

interface Props {
  runId: number;
  file: Blob;
  checksumText: string;
  report: Report;
  pictures?: Pictures;
}

/** All below the verdict. Memoised, so that a progress tick does not redraw it. */
export const ReportBody = memo(function ReportBody(props: Props): JSX.Element {
  const { runId, file, checksumText, report, pictures } = props;
  const { detection } = report.verdict;
  const findings = findingsOf(report);
  const [range, setRange] = useState<ByteRange | null>(null);
  const hexRef = useRef<HTMLDetailsElement>(null);
  const focus = useMemo(
    (): Focus => ({
      range,
      show({ offset, size }) {
        setRange({ offset: Math.min(offset, file.size - 1), size });
        // Once it has opened, or there may be too little page to scroll.
        requestAnimationFrame(() => hexRef.current?.scrollIntoView({ block: 'nearest' }));
      },
    }),
    [range, file],
  );
  return (
    <FocusContext value={focus}>
      {findings.length > 0 && (
        <Panel title="Findings" about="Facts that no score can give.">
          <Facts facts={findings} />
        </Panel>
      )}
      {detection && <Reasons detection={detection} />}
      <ChecksumField runId={runId} text={checksumText} result={report.checksum} />
      {pictures && file.size > 0 && <PicturesPanel report={report} pictures={pictures} />}
      {file.size > 0 && (
        <BytesPanel file={file} report={report} range={range} onRange={setRange} hexRef={hexRef} />
      )}
      {pictures && report.pe && <FamilyPanel report={report} pictures={pictures} />}
      <EvidencePanel report={report} />
      <Details report={report} />
    </FocusContext>
  );
});
