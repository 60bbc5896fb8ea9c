// The start screen's harmless samples, and its way into the tours.
import type { JSX } from 'react';
import { openFiles } from '../../state/open-files.ts';
import { hashOf } from './position.ts';
import { useSamples } from './use-samples.ts';

export function Samples(): JSX.Element {
  const { files: samples = [] } = useSamples();
  return (
    <div className="samples">
      <p className="muted">
        Try a harmless sample, play <a href={hashOf('invoice')}>“Is this invoice safe?”</a>, or{' '}
        <a href={hashOf('papers')}>take the tour</a> of how it works.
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
