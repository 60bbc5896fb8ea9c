import type { JSX } from 'react';
import type { Detection, Reason } from '../../../report/report.ts';
import { KIND_NAMES } from '../../../verdict/verdict.ts';
import { Bar } from '../ui/Bar.tsx';
import { Panel } from '../ui/Panel.tsx';

interface SideProps {
  title: string;
  direction: 'up' | 'down';
  reasons: Reason[];
  strongest: number;
}

function Side({ title, direction, reasons, strongest }: SideProps): JSX.Element {
  return (
    <div className={`reasons ${direction}`}>
      <h3>{title}</h3>
      {reasons.length === 0 && <p className="muted">Nothing of note.</p>}
      <ul>
        {reasons.map(({ label, value, usual, effect }) => (
          <li key={label}>
            <strong>{label}</strong>
            <Bar share={Math.abs(effect) / strongest} />
            <span>
              {value} <span className="muted">(usual: {usual})</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Reasons({ detection: { reasons, kind } }: { detection: Detection }): JSX.Element {
  const strongest = Math.max(...reasons.map(({ effect }) => Math.abs(effect)));
  const [up, down] = [1, -1].map((sign) => reasons.filter(({ effect }) => effect * sign > 0));
  return (
    <Panel
      title="Why"
      about={`The header fields that moved the score most, beside what is usual in ordinary ${KIND_NAMES[kind]}. None is proof on its own.`}
    >
      <div className="columns">
        <Side title="Towards malware" direction="up" reasons={up} strongest={strongest} />
        <Side
          title="Towards ordinary software"
          direction="down"
          reasons={down}
          strongest={strongest}
        />
      </div>
    </Panel>
  );
}
