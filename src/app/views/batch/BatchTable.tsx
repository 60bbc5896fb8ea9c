import { useState, type JSX } from 'react';
import { formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { Paged } from '../ui/Paged.tsx';
import { RESULTS, type Row } from '../../state/row.ts';

const PRESSING = Object.keys(RESULTS);

/** Each column's sort key, for the order that a first click gives. */
const COLUMNS: Record<string, (row: Row) => string | number> = {
  File: ({ name }) => name.toLowerCase(),
  Result: ({ result, score }) => -PRESSING.indexOf(result) - (score ?? 0) / 2,
  Signature: ({ signature }) => signature || '~',
  Family: ({ family }) => family || '~',
  Size: ({ size }) => -size,
};

interface Props {
  rows: Row[];
  withFamily: boolean;
  chosen: Row[];
  onChoose(row: Row): void;
  onOpen(row: Row): void;
}

export function BatchTable({ rows, withFamily, chosen, onChoose, onOpen }: Props): JSX.Element {
  const [{ column, direction }, setOrder] = useState({ column: 'Result', direction: 1 });
  const key = COLUMNS[column];
  const sorted = rows.toSorted(
    (a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b))),
  );
  const ascending = direction === (rows[0] && typeof key(rows[0]) === 'number' ? -1 : 1);
  const headings = Object.keys(COLUMNS).filter((name) => withFamily || name !== 'Family');
  return (
    <Paged items={sorted}>
      {(shown) => (
        <div className="table batch" role="group" aria-label="Files" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {headings.map((name) => (
                  <th
                    key={name}
                    scope="col"
                    aria-sort={name !== column ? undefined : ascending ? 'ascending' : 'descending'}
                  >
                    <button
                      className="link"
                      onClick={() =>
                        setOrder({ column: name, direction: name === column ? -direction : 1 })
                      }
                    >
                      {name}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <tr key={row.id}>
                  <td>
                    <div className="batch-file">
                      <input
                        type="checkbox"
                        aria-label={`Select ${printable(row.name)}`}
                        checked={chosen.includes(row)}
                        disabled={!row.fingerprint}
                        onChange={() => onChoose(row)}
                      />
                      <button
                        className="link"
                        disabled={row.result === 'error'}
                        onClick={() => onOpen(row)}
                      >
                        {printable(row.name)}
                      </button>
                      <span className="muted">{printable(row.remark)}</span>
                    </div>
                  </td>
                  <td className="level" data-level={row.result}>
                    {RESULTS[row.result]}
                  </td>
                  <td>{row.signature}</td>
                  {withFamily && <td>{printable(row.family)}</td>}
                  <td>{formatSize(row.size)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Paged>
  );
}
