import type { JSX, ReactNode } from 'react';

/** Names beside values. Those without a value are left out. */
export function Facts({ facts }: { facts: [string, ReactNode][] }): JSX.Element {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value !== undefined && value !== null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
