import type { JSX } from 'react';
import { countOf } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { useStore } from '../../state/store.ts';
import { batch } from '../../state/batch.ts';
import { RESULTS } from '../../state/row.ts';

const NEEDS_A_LOOK = ['alert', 'malware-like', 'suspicious', 'error'] as const;

/** The most pressing result in a list or an archive, once it is known, so that it leads the page. */
export function BatchVerdict(): JSX.Element | null {
  const { rows, running } = useStore(batch);
  const found = NEEDS_A_LOOK.flatMap((result) => rows.filter((row) => row.result === result));
  if (running || found.length === 0) return null;
  const worst = found[0].result;
  const verb =
    worst === 'error'
      ? 'could not be checked'
      : `need${found.length === 1 ? 's' : ''} your attention`;
  return (
    <section className="verdict" data-level={worst}>
      <div>
        <p className="level">{RESULTS[worst]}</p>
        <h2>
          {countOf(found.length, 'file')} here {verb}
        </h2>
        <p>
          {printable(`${found[0].name}: ${found[0].remark}`)}
          {found.length > 1 && ' The others are in the list.'}
        </p>
      </div>
    </section>
  );
}
