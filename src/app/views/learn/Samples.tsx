import type { JSX } from 'react';
import { openFiles } from '../../state/open-files.ts';
import { useSamples } from './use-samples.ts';

export function Samples(): JSX.Element {
  const samples = useSamples();
  return (
    <div className="samples">
      <p className="muted">
        No file at hand? Try a harmless sample, or <a href="#tour">take the tour</a>.
      </p>
      <div className="choices">
        {samples.map(({ id, title, description, picked }) => (
          <button key={id} onClick={() => openFiles([picked])}>
            <strong>{title}</strong> <span className="muted">{description}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
