import { useMemo, type JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import { resemblance } from '../../../features/resemblance.ts';
import { Table } from '../ui/Table.tsx';
import type { Row } from '../../state/row.ts';

interface Props {
  row: Row;
  rows: Row[];
  onCompare(row: Row): void;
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
      )}
    </section>
  );
}
