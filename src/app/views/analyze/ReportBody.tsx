// Everything below the verdict, from the findings down to the details for analysts.
import { memo, useMemo, useState, type JSX } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { BytesPanel } from '../bytes/BytesPanel.tsx';
import { FocusContext, type Focus } from '../bytes/focus.ts';
import { Capabilities } from '../evidence/Capabilities.tsx';
import { EvidencePanel } from '../evidence/EvidencePanel.tsx';
import { RememberFile } from '../library/RememberFile.tsx';
import { ListView } from '../list/ListView.tsx';
import { PasswordField } from '../list/PasswordField.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { ChecksumField } from './ChecksumField.tsx';
import { Details } from './Details.tsx';
import { FamilyPanel } from './FamilyPanel.tsx';
import { Findings } from './Findings.tsx';
import { Indicators } from './Indicators.tsx';
import { PicturesPanel } from './PicturesPanel.tsx';
import type { ShownFile } from './use-shown-file.ts';

interface CloserLookProps {
  report: Report;
  pictures?: Pictures;
  file?: Blob;
  onRange(range: ByteRange | null): void;
}

/** Memoised, so that a progress tick does not redraw it. */
const CloserLook = memo(function CloserLook({
  report,
  pictures,
  file,
  onRange,
}: CloserLookProps): JSX.Element {
  const hasBytes = report.file.size > 0;
  return (
    <>
      {pictures && hasBytes && <PicturesPanel report={report} pictures={pictures} />}
      {pictures && report.pe && <FamilyPanel report={report} pictures={pictures} />}
      <EvidencePanel report={report} />
      {file && hasBytes && <BytesPanel file={file} report={report} onRange={onRange} />}
      <Details report={report} />
    </>
  );
});

export function ReportBody({ shown, report }: { shown: ShownFile; report: Report }): JSX.Element {
  const { scan, state, pictures, file, inside, checksumText, setChecksumText } = shown;
  const [range, setRange] = useRemembered<ByteRange | null>('range', null);
  const [visits, setVisits] = useState(0);
  const { size } = report.file;
  const focus = useMemo(
    (): Focus => ({
      range,
      visits,
      show(wanted) {
        setRange({ ...wanted, offset: Math.min(wanted.offset, size - 1) });
        setVisits(visits + 1);
      },
    }),
    [range, visits, size, setRange],
  );
  const isLocked = report.gaps.some(({ code }) => code === 'locked');
  const locked = Number(isLocked) + inside.filter((row) => row.isLocked).length;
  return (
    <FocusContext value={focus}>
      <PasswordField locked={locked} busy={state.running} />
      {!report.error && (
        <>
          <Findings report={report} />
          {report.evidence && report.file.role === 'program' && (
            <Capabilities evidence={report.evidence} />
          )}
          <Indicators indicators={report.indicators} />
          {inside.length > 0 && (
            <ListView scan={scan} state={state} rows={inside} parent={report.file.name} />
          )}
          <ChecksumField text={checksumText} onChange={setChecksumText} result={report.checksum} />
          <RememberFile report={report} />
          <CloserLook report={report} pictures={pictures} file={file} onRange={setRange} />
        </>
      )}
    </FocusContext>
  );
}
