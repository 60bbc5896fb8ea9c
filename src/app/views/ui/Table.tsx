import type { JSX, ReactNode } from 'react';
import { inert } from './inert.ts';
import { Paged } from './Paged.tsx';

interface Props {
  label: string;
  columns: string[];
  rows: ReactNode[][];
}

export function Table({ label, columns, rows }: Props): JSX.Element {
  return (
    <Paged items={rows}>
      {(shown) => (
        // Focusable, so that a keyboard can scroll it on a narrow screen.
        <div className="table" role="group" aria-label={label} tabIndex={0}>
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
        </div>
      )}
    </Paged>
  );
}
