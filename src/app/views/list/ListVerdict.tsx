// The most pressing result in a list, so that it leads the page.
import type { JSX } from 'react';
import { countOf } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { isFlagged } from '../../../report/tally.ts';
import { OUTCOMES } from '../../../verdict/decide.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/advice.ts';
import type { ListedRow, ScanState } from '../../state/scan.ts';
import { quoted } from '../ui/inert.ts';

const gravity = ({ outcome }: ListedRow): number => OUTCOMES.indexOf(outcome);

export function ListVerdict({
  state: { rows, running, unchecked },
}: {
  state: ScanState;
}): JSX.Element | null {
  if (running && unchecked > 0) return null;
  // Each of the user's files answers for what is inside it.
  const found = rows.filter(
    ({ route, level, outcome }) => route.length === 0 && (isFlagged(level) || outcome === 'error'),
  );
  if (found.length === 0) return null;
  const worst = found.reduce((a, b) => (gravity(b) > gravity(a) ? b : a));
  const verb = isFlagged(worst.level)
    ? `need${found.length === 1 ? 's' : ''} your attention`
    : 'could not be fully checked';
  return (
    <section className="verdict" data-level={worst.outcome}>
      <div>
        <p className="level">{LEVEL_NAMES[worst.level]}</p>
        <h2>
          {countOf(found.length, 'file')} here {verb}
        </h2>
        <p>
          {printable(worst.name)}: {quoted(worst.remark)}
          {found.length > 1 && ' The others are in the list.'}
        </p>
      </div>
    </section>
  );
}
