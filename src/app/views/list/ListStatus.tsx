// How far a list's check is, and what it has left unchecked.
import type { JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Scan, ScanState } from '../../state/scan.ts';
import { ScanButton } from '../analyze/ScanButton.tsx';

export function ListStatus({ scan, state }: { scan: Scan; state: ScanState }): JSX.Element {
  const { rows, running, unchecked, awaitingSlow, withFamily } = state;
  const total = scan.files.length;
  if (running) {
    const done = total - (unchecked || awaitingSlow);
    return (
      <p className="progress">
        <progress aria-label="Files checked" value={done / total} />
        <span>
          {unchecked === 0 &&
            awaitingSlow > 0 &&
            'Running the slower checks, most suspicious files first: '}
          {formatCount(done)} of {formatCount(total)}
        </span>
        <ScanButton label="Stop" onClick={() => scan.stop()} />
      </p>
    );
  }
  const incomplete = rows.filter(({ hasGap }) => hasGap).length;
  const uncompared = withFamily ? rows.filter(({ lacksFamily }) => lacksFamily).length : 0;
  const left = [
    unchecked > 0 && `Stopped early: ${countOf(unchecked, 'file')} not checked.`,
    awaitingSlow > 0 && `The slower checks have not run on ${countOf(awaitingSlow, 'file')}.`,
    incomplete > 0 && `${countOf(incomplete, 'file')} not fully checked.`,
    awaitingSlow === 0 &&
      uncompared > 0 &&
      `${countOf(uncompared, 'program')} not compared with families.`,
  ].filter(Boolean);
  if (left.length === 0) return <p className="muted">All checked.</p>;
  return (
    <p className="problem">
      {left.join(' ')}
      {unchecked + awaitingSlow > 0 && <ScanButton label="Continue" onClick={() => scan.run()} />}
    </p>
  );
}
