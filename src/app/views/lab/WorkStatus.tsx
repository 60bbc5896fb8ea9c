// What the Lab is doing, or why it stopped. It stands beside the controls that began the step.
import { useEffect, useRef, type JSX } from 'react';
import { formatDuration } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { cancelLab, lab } from '../../state/lab.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { PlotView } from './PlotView.tsx';

export function WorkStatus(): JSX.Element {
  const { progress, notice } = useStore(lab);
  const box = useRef<HTMLDivElement>(null);
  const busy = progress !== null;
  // Files can be dropped anywhere on a long page.
  useEffect(() => {
    if (busy || notice) box.current?.scrollIntoView({ block: 'nearest' });
  }, [busy, notice]);
  return (
    <div className="work-status" ref={box}>
      <div role="alert">{notice && <Notes notes={[notice.text]} />}</div>
      {progress && (
        <section aria-label="Working">
          <p className="progress actions">
            <progress aria-label="Lab" value={progress.done || undefined} />
            <span>
              {printable(progress.stage)}
              {progress.secondsLeft !== null &&
                `, about ${formatDuration(progress.secondsLeft)} left`}
            </span>
            <button onClick={cancelLab}>Cancel</button>
          </p>
          <p className="muted">
            You can use the other pages of Bytelens while you wait. Closing this tab stops the work.
          </p>
          {progress.curve && <PlotView plot={progress.curve} />}
        </section>
      )}
    </div>
  );
}
