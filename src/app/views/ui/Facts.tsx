// A list of named values.
import type { JSX, ReactNode } from 'react';
import { inert } from './inert.ts';

/** Names beside values. Those without a value are left out. */
export function Facts({ facts }: { facts: [string, ReactNode][] }): JSX.Element {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value !== undefined && value !== null)
        .map(([name, value], index) => (
          <div key={index}>
            <dt>{inert(name)}</dt>
            <dd>{inert(value)}</dd>
          </div>
        ))}
    </dl>
  );
}
