// Shows and chooses the back end that the networks run on.
import type { JSX } from 'react';
import type { BackendChoice } from '../../../ml/webgpu.ts';
import { offline } from '../../state/offline.ts';
import { useStore } from '../../state/store.ts';
import { BACKEND_CHOICES, backends, chooseBackend } from '../../state/models.ts';

export function BackendPicker(): JSX.Element {
  const { choice, detector, family = detector } = useStore(backends);
  const [detectorEngine, familyEngine] = [detector, family].map(
    (s) => s && BACKEND_CHOICES[s.backend],
  );
  const waiting = useStore(offline).phase === 'failed' ? 'Not running' : 'Starting…';
  const fallback = [detector, family].find((status) => status?.fellBack);
  return (
    <div className="backend">
      <label>
        Engine{' '}
        <select value={choice} onChange={(e) => chooseBackend(e.target.value as BackendChoice)}>
          {Object.entries(BACKEND_CHOICES).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <p aria-live="polite" title={detector?.note ?? undefined} data-testid="backend">
        {detectorEngine ? `Running on ${detectorEngine}` : waiting}
        {detectorEngine && detectorEngine !== familyEngine && `; image networks on ${familyEngine}`}
        {fallback && (
          <span className="problem">. Bytelens switched to WebAssembly. {fallback.note}</span>
        )}
      </p>
      <a href="#device">Test this device</a>
    </div>
  );
}
