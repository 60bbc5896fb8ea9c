// All that was found in a file.
import type { JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import { SEVERITY_NAMES } from '../../../verdict/wording/levels.ts';
import { groundsOf } from '../../../verdict/wording/grounds.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';

/** Behaviours are with the code, and the files inside are listed. */
const SHOWN_ELSEWHERE = ['behaviour', 'container'];

export function Findings({ report }: { report: Report }): JSX.Element | null {
  const { findings, verdict } = report;
  const listed = findings.filter(
    ({ code, severity }) =>
      !SHOWN_ELSEWHERE.includes(code) &&
      (severity !== 'clear' || verdict.level === 'no-signs' || code === 'trusted-signature'),
  );
  const grounds = groundsOf(report);
  if (listed.length + grounds.length === 0) return null;
  return (
    <Panel title="All findings" about="The most serious come first.">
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
  );
}
