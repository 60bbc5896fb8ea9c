// Everything below the verdict, in tabs that appear only when they have something.
import { useMemo, useState, type JSX } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Report } from '../../../report/report.ts';
import type { ShownFile, TabName } from '../analyze/use-shown-file.ts';
import { BytesPanel } from '../bytes/BytesPanel.tsx';
import { FocusContext, type Focus } from '../bytes/focus.ts';
import { CodeTab, hasCode } from '../code/CodeTab.tsx';
import { useProgramCode } from '../code/use-program-code.ts';
import { EvidencePanel } from '../evidence/EvidencePanel.tsx';
import { RememberFile } from '../library/RememberFile.tsx';
import { PasswordField } from '../list/PasswordField.tsx';
import { PicturesTab } from '../pictures/PicturesTab.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { ChecksumField, couldBeDownloaded } from './ChecksumField.tsx';
import { ContentsTab, hasContents } from './ContentsTab.tsx';
import { Details } from './Details.tsx';
import { FileFacts } from './FileFacts.tsx';
import { Findings } from './Findings.tsx';
import { LinksTab } from './LinksTab.tsx';

function tabsOf(report: Report, shown: ShownFile): TabName[] {
  const present: Record<TabName, unknown> = {
    Contents: hasContents(report, shown),
    Code: hasCode(report),
    Links: report.indicators.length > 0 || report.facts?.links,
    Pictures: report.pe,
    Details: true,
  };
  return (Object.keys(present) as TabName[]).filter((name) => present[name]);
}

/** The code comes first where the file itself is what runs. */
function firstTab({ file, facts, verdict }: Report, tabs: TabName[]): TabName {
  const runsItself =
    ['script', 'shortcut', 'program'].includes(file.role) || facts?.document?.macros.length;
  return runsItself && !verdict.blame && tabs.includes('Code') ? 'Code' : tabs[0];
}

export function ReportBody({ shown, report }: { shown: ShownFile; report: Report }): JSX.Element {
  const { state, pictures, file, inside, checksumText, setChecksumText, setTab } = shown;
  const [range, setRange] = useRemembered<ByteRange | null>('range', null);
  const [visits, setVisits] = useState(0);
  const { size } = report.file;
  const focus: Focus = {
    range,
    visits,
    size,
    show(wanted) {
      setRange(wanted);
      setVisits(visits + 1);
      setTab('Details');
    },
  };
  const locked = useMemo(() => {
    const own = report.gaps.some(({ code }) => code === 'locked') ? [report.file.name] : [];
    return [...own, ...inside.filter((row) => row.isLocked).map(({ name }) => name)];
  }, [report, inside]);
  const code = useProgramCode(report, file);
  const tabs = tabsOf(report, shown);
  const tab = shown.tab && tabs.includes(shown.tab) ? shown.tab : firstTab(report, tabs);
  const choose = (name: TabName): void => {
    setVisits(0);
    setTab(name);
  };
  return (
    <FocusContext value={focus}>
      <PasswordField locked={locked} busy={state.running} />
      {!report.error && couldBeDownloaded(report) && (
        <ChecksumField text={checksumText} onChange={setChecksumText} result={report.checksum} />
      )}
      {!report.error && (
        <Tabs label="More about this file" names={tabs} chosen={tab} onChoose={choose}>
          {tab === 'Contents' && <ContentsTab report={report} shown={shown} />}
          {tab === 'Code' && <CodeTab report={report} file={file} code={code} />}
          {tab === 'Links' && <LinksTab report={report} />}
          {tab === 'Pictures' && <PicturesTab report={report} pictures={pictures} />}
          {tab === 'Details' && (
            <>
              <Findings report={report} />
              {!tabs.includes('Contents') && <FileFacts report={report} />}
              <EvidencePanel report={report} />
              <Details report={report} />
              {file && size > 0 && <BytesPanel file={file} report={report} onRange={setRange} />}
              <RememberFile report={report} />
            </>
          )}
        </Tabs>
      )}
    </FocusContext>
  );
}
