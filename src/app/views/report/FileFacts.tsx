// The facts that a file's format gives, and the highlights of its report.
import type { JSX } from 'react';
import { highlightsOf } from '../../../report/highlights.ts';
import type { Report } from '../../../report/report.ts';
import { factRows } from '../../../verdict/answer.ts';
import { Facts } from '../ui/Facts.tsx';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';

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
