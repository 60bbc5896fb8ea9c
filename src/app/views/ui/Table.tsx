// A table that pages, scrolls and is one Tab stop.
import type { JSX, ReactNode } from 'react';
import { inert } from './inert.ts';
import { OneTabStop } from './OneTabStop.tsx';
import { Paged } from './Paged.tsx';

interface Props {
  label: string;
  columns: string[];
  rows: ReactNode[][];
  /** Offered only once every row is shown. */
  atEnd?: ReactNode;
}

export function Table({ label, columns, rows, atEnd }: Props): JSX.Element {
  return (
    <Paged label={label} items={rows} atEnd={atEnd}>
      {(shown) => (
        <OneTabStop label={label} className="table">
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column} scope="col">
                    {inert(column)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((cells, row) => (
                <tr key={row}>
                  {cells.map((cell, column) => (
                    <td key={column}>{inert(cell)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </OneTabStop>
      )}
    </Paged>
  );
}
