// Starts a run, or says why the settings allow none.
import type { JSX } from 'react';
import { formatDuration } from '../../../common/format.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { lab } from '../../state/lab.ts';
import { WorkStatus } from './WorkStatus.tsx';

const REPLACE_MODEL =
  'The model from the last run is not saved, and a new run replaces it. Run anyway?';

interface Props {
  plan: { seconds: number } | string | null;
  onRun(): void;
}

export function RunButton({ plan, onRun }: Props): JSX.Element {
  const { step, progress, unsaved } = useStore(lab);
  const busy = progress !== null;
  const ready = plan !== null && typeof plan !== 'string';
  const run = (): void => {
    if (!unsaved || confirm(REPLACE_MODEL)) onRun();
  };
  return (
    <>
      <div aria-live="polite">
        {typeof plan === 'string' && <Notes notes={[plan]} />}
        <div className="actions spaced">
          <button className="primary" disabled={busy || !ready} onClick={run}>
            Run
          </button>
          <span className="muted">
            {ready
              ? `About ${formatDuration(plan.seconds)}`
              : !plan && !busy && 'Checking the data…'}
          </span>
        </div>
      </div>
      {step === 'run' && <WorkStatus />}
    </>
  );
}
