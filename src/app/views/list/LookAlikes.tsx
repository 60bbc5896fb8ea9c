// A list's groups of look-alikes, found without being asked.
import { useCallback, useState, type JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { groupLookAlikes } from '../../../features/look-alikes.ts';
import { isFlagged } from '../../../report/tally.ts';
import { worse } from '../../../verdict/decide.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import type { ListedRow } from '../../state/listed-row.ts';
import { Paged } from '../ui/Paged.tsx';
import { Similarities } from './Similar.tsx';
import { useSteps } from './use-steps.ts';
import './look-alikes.css';

const GROUPS_AT_FIRST = 5;
const MORE_GROUPS = 50;

interface Props {
  rows: ListedRow[];
  /** Rows are still being added. */
  waiting: boolean;
  onCompare(pair: ListedRow[]): void;
}

function Group({
  group,
  onCompare,
}: { group: ListedRow[] } & Pick<Props, 'onCompare'>): JSX.Element {
  const [open, setOpen] = useState(false);
  const [first] = group;
  const { level } = group.reduce((a, b) => (worse(a.level, b.level) === a.level ? a : b));
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {printable(first.name)} and {countOf(group.length - 1, 'similar file')}{' '}
        {isFlagged(level) && (
          <span className="level" data-level={level}>
            (worst: {LEVEL_NAMES[level]})
          </span>
        )}
      </summary>
      {open && (
        <Paged label={`like ${first.name}`} items={group.slice(1)}>
          {(shown) => (
            <ul>
              {shown.map((other, index) => (
                <li key={index}>
                  {printable(other.name)}:{' '}
                  <span className="muted">
                    <Similarities pair={[first, other]} />.
                  </span>{' '}
                  <button className="link" onClick={() => onCompare([first, other])}>
                    Compare
                  </button>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
    </details>
  );
}

export function LookAlikes({ rows, waiting, onCompare }: Props): JSX.Element | null {
  const start = useCallback(() => groupLookAlikes(rows), [rows]);
  const groups = useSteps('look-alikes', waiting ? null : start);
  const [length, setLength] = useState(GROUPS_AT_FIRST);
  if (!groups?.length) return null;
  return (
    <section className="look-alikes" aria-label="Look-alikes">
      <h2>Look-alikes: {countOf(groups.length, 'group')}</h2>
      {groups.slice(0, length).map((group) => (
        <Group key={group[0].fingerprint?.sha256} group={group} onCompare={onCompare} />
      ))}
      {length < groups.length && (
        <button onClick={() => setLength(length + MORE_GROUPS)}>
          Show more groups ({formatCount(groups.length - length)} left)
        </button>
      )}
    </section>
  );
}
