import type { JSX } from 'react';
import { formatDuration } from '../../../common/format.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { lab } from '../../state/lab.ts';

interface Props {
  plan: { seconds: number } | string | null;
  onRun(): void;
}

export function RunButton({ plan, onRun }: Props): JSX.Element {
  const { progress, unsaved } = useStore(lab);
  const busy = progress !== null;
  const ready = plan !== null && typeof plan !== 'string';
  return (
    <div aria-live="polite">
      {typeof plan === 'string' && <Notes notes={[plan]} />}
      <div className="actions spaced">
        <button className="primary" disabled={busy || !ready} onClick={onRun}>
          Run
        </button>
        <span className="muted">
          {ready ? `About ${formatDuration(plan.seconds)}` : !plan && !busy && 'Checking the data…'}
        </span>
      </div>
      {unsaved && (
        <p className="muted">
          A new run replaces the model below. Save or export it first to keep it.
        </p>
      )}
    </div>
  );
}
