// The way from this file to the harm. Each file on it opens its report.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import { chainOf } from '../../../report/chain.ts';
import type { Report } from '../../../report/report.ts';
import { lastPartOf } from '../../../formats/names.ts';
import { go } from '../../state/navigation.ts';
import { quoted } from '../ui/inert.ts';
import type { ShownFile } from './use-shown-file.ts';

export function Chain({
  report,
  shown: { scan, inside },
}: {
  report: Report;
  shown: ShownFile;
}): JSX.Element | null {
  const { steps } = chainOf(report, inside);
  if (steps.length === 0) return null;
  return (
    <ol className="chain" aria-label="The way to the harm">
      {steps.map(({ noun, name, host }, index) => {
        const row = inside.find((one) => one.name === name);
        const label = name && printable(lastPartOf(name));
        return (
          <li key={index}>
            <span className="muted">{noun}</span> {host && <code>{quoted(host)}</code>}
            {row ? (
              <button
                className="link"
                aria-label={`Open the report on “${label}”`}
                onClick={() => go({ scan, file: row })}
              >
                {label}
              </button>
            ) : (
              label
            )}
          </li>
        );
      })}
    </ol>
  );
}
