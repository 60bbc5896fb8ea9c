// The findings that decided the verdict, and the facts that go with them.
import type { JSX } from 'react';
import { highlightsOf, otherEvidence } from '../../../report/highlights.ts';
import type { Report } from '../../../report/report.ts';
import { factRows } from '../../../verdict/answer.ts';
import { SEVERITY_NAMES } from '../../../verdict/wording/levels.ts';
import { groundsOf } from '../../../verdict/wording/models.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Facts } from '../ui/Facts.tsx';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';

export function Findings({ report }: { report: Report }): JSX.Element | null {
  const { findings, verdict, facts } = report;
  // The banner shows no offsets, so the main finding is repeated here if it has one.
  const lead = findings.find(({ code, range }) => code === verdict.basis && range);
  const listed = [...(lead ? [lead] : []), ...otherEvidence(report)];
  const grounds = groundsOf(report);
  const rows = [...factRows(facts), ...highlightsOf(report)].filter(([, text]) => text);
  return (
    <>
      {listed.length + grounds.length > 0 && (
        <Panel title="Why" about="The result is based on these findings.">
          <ul className="findings">
            {listed.map(({ severity, message, range }, index) => (
              <li key={index} data-level={severity}>
                <span className="level">{SEVERITY_NAMES[severity]}</span>
                <span>
                  {quoted(message)} {range && <OffsetLink {...range} />}
                </span>
              </li>
            ))}
            {grounds.map(([label, text]) => (
              <li key={label} data-level={verdict.level}>
                <span className="level">
                  {verdict.level === 'no-signs' ? SEVERITY_NAMES.clear : 'Unusual'}
                </span>
                <span>{quoted(`${label}: ${text}`)}</span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {rows.length > 0 && (
        <Panel
          title="What it is"
          about="This information comes from the file itself. The author can fake all of it, except a verified signature."
        >
          <div className="lines">
            <Facts
              facts={rows.map(([label, text]) => [
                label,
                <>{String(text).split('\n').map(quoted).join('\n')}</>,
              ])}
            />
          </div>
        </Panel>
      )}
    </>
  );
}
