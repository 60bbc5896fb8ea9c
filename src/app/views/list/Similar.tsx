import { useMemo, type JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import { resemblance } from '../../../features/resemblance.ts';
import { Table } from '../ui/Table.tsx';
import type { ListedRow } from '../../state/scan.ts';

interface Props {
  row: ListedRow;
  rows: ListedRow[];
  onCompare(row: ListedRow): void;
}

export function Similar({ row, rows, onCompare }: Props): JSX.Element {
  const similar = useMemo(
    () =>
      rows
        .flatMap((other) => {
          const found =
            other !== row &&
            row.fingerprint &&
            other.fingerprint &&
            resemblance(row.fingerprint, other.fingerprint);
          return found ? [{ other, ...found }] : [];
        })
        .sort((a, b) => b.rank - a.rank),
    [row, rows],
  );
  return (
    <section className="inset pinned" aria-label="Similar files" aria-live="polite">
      <h2>Files like {printable(row.name)}</h2>
      {similar.length === 0 ? (
        <p>No other file here has the same bytes, the same imports or a picture much like it.</p>
      ) : (
        <div className="wrapping">
          <Table
            label="Similar files"
            columns={['File', 'In common', 'Action']}
            rows={similar.map(({ other, grounds }) => [
              printable(other.name),
              grounds,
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
