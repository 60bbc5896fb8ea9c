// All that was found in a file, and the facts that its format gives.
import type { JSX } from 'react';
import { highlightsOf } from '../../../report/highlights.ts';
import type { Report } from '../../../report/report.ts';
import { factRows } from '../../../verdict/answer.ts';
import { SEVERITY_NAMES } from '../../../verdict/wording/levels.ts';
import { groundsOf } from '../../../verdict/wording/models.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Facts } from '../ui/Facts.tsx';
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

export function FileFacts({ report }: { report: Report }): JSX.Element | null {
  // Links and a script's lines have tabs of their own.
  const facts = factRows({ ...report.facts, links: undefined, script: undefined });
  const rows = [...facts, ...highlightsOf(report)].filter(([, text]) => text);
  if (rows.length === 0) return null;
  return (
    <Panel
      title="What it is"
      about="This comes from the file itself. The author can fake all of it, except a verified signature."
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
  );
}
