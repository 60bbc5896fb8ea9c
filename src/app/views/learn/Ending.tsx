// A tour's last screen: what to remember, and where to go on.
import type { JSX, ReactNode } from 'react';
import { go } from '../../state/navigation.ts';

interface Props {
  points: [headline: string, detail: string][];
  score?: ReactNode;
  /** Further places to go. */
  children: ReactNode;
}

export function Ending({ points, score, children }: Props): JSX.Element {
  return (
    <div className="ending">
      <header>
        <h1>What to remember</h1> {score}
      </header>
      <ol>
        {points.map(([headline, detail]) => (
          <li key={headline}>
            <strong>{headline}</strong> {detail}
          </li>
        ))}
      </ol>
      <div className="actions">
        <button className="link" onClick={() => go({})}>
          Check a file of your own
        </button>
        {children}
      </div>
    </div>
  );
}
