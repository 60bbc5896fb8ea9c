// The rows of a list, which sort, open and can be ticked for a comparison.
import { memo, type JSX } from 'react';
import { formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { idOf, isProvisional, type ListedRow } from '../../state/listed-row.ts';
import { quoted } from '../ui/inert.ts';
import { OneTabStop } from '../ui/OneTabStop.tsx';
import { Paged } from '../ui/Paged.tsx';
import { COLUMNS, firstInOrder, type Order } from './order.ts';

const NUMBERS = ['Result', 'Size'];

interface RowProps {
  /** The name of the file that the rows are inside, which their own names leave out. */
  parent?: string;
  withFamily: boolean;
  onChoose(row: ListedRow): void;
  onOpen(row: ListedRow): void;
}

interface Props extends RowProps {
  rows: ListedRow[];
  chosen: ListedRow[];
  order: Order;
  onOrder(order: Order): void;
}

const FileRow = memo(function FileRow(
  props: RowProps & { row: ListedRow; isChosen: boolean },
): JSX.Element {
  const { row, parent, withFamily, isChosen, onChoose, onOpen } = props;
  const name = printable(parent === undefined ? row.name : row.name.slice(parent.length + 1));
  return (
    <tr>
      <td>
        <div className="listed-file">
          <input
            type="checkbox"
            aria-label={`Select ${name}`}
            checked={isChosen}
            disabled={!row.fingerprint}
            onChange={() => onChoose(row)}
          />
          <button className="link" onClick={() => onOpen(row)}>
            {name}
          </button>
          <span className="muted">{quoted(row.remark)}</span>
        </div>
      </td>
      <td className="level" data-level={isProvisional(row) ? 'provisional' : row.outcome}>
        {isProvisional(row) ? 'Provisional' : LEVEL_NAMES[row.level]}
      </td>
      <td>{row.signature}</td>
      {withFamily && <td>{printable(row.family)}</td>}
      <td>{formatSize(row.size)}</td>
    </tr>
  );
});

export function FileTable({ rows, chosen, order, onOrder, ...each }: Props): JSX.Element {
  const { column, direction } = order;
  const ascending = direction === (NUMBERS.includes(column) ? -1 : 1);
  const headings = Object.keys(COLUMNS).filter((name) => each.withFamily || name !== 'Family');
  return (
    <Paged label="Files" items={rows} first={(all, count) => firstInOrder(all, order, count)}>
      {(shown) => (
        <OneTabStop label="Files" className="table files">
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
                        onOrder({ column: name, direction: name === column ? -direction : 1 })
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
                <FileRow key={idOf(row)} row={row} isChosen={chosen.includes(row)} {...each} />
              ))}
            </tbody>
          </table>
        </OneTabStop>
      )}
    </Paged>
  );
}
