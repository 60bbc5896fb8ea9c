// The files of a list that are like the one that is ticked.
import { useCallback, type JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import { findLookAlikes } from '../../../features/look-alikes.ts';
import { similaritiesOf } from '../../../features/resemblance.ts';
import { describeSimilarities } from '../../../verdict/wording/library.ts';
import { idOf, type ListedRow } from '../../state/listed-row.ts';
import { Table } from '../ui/Table.tsx';
import { useSteps } from './use-steps.ts';

interface Props {
  row: ListedRow;
  rows: ListedRow[];
  onCompare(row: ListedRow): void;
}

/** A component, so that the text is built only for visible rows. */
export function Similarities({ pair: [a, b] }: { pair: ListedRow[] }): string {
  return describeSimilarities(similaritiesOf(a.fingerprint!, b.fingerprint!));
}

export function Similar({ row, rows, onCompare }: Props): JSX.Element {
  const similar = useSteps(
    `like ${idOf(row)}`,
    useCallback(() => findLookAlikes(row, rows), [row, rows]),
  );
  return (
    <section className="inset pinned" aria-label="Similar files" aria-live="polite">
      <h2>Files like {printable(row.name)}</h2>
      {!similar?.length ? (
        <p>{similar ? 'There are no similar files in this list.' : 'Comparing…'}</p>
      ) : (
        <div className="wrapping">
          <Table
            label="Similar files"
            columns={['File', 'In common', 'Action']}
            rows={similar.map((other) => [
              printable(other.name),
              <Similarities pair={[row, other]} />,
              <button className="link" onClick={() => onCompare(other)}>
                Compare
              </button>,
            ])}
          />
        </div>
      )}
    </section>
  );
}
