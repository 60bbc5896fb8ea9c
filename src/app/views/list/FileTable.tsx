// The rows of a list, which fold, sort, open and can be ticked for a comparison.
import { memo, useCallback, useMemo, type JSX } from 'react';
import { countOf, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { idOf, isProvisional, type ListedRow } from '../../state/listed-row.ts';
import { quoted } from '../ui/inert.ts';
import { OneTabStop } from '../ui/OneTabStop.tsx';
import { Paged } from '../ui/Paged.tsx';
import { useRemembered } from '../ui/use-remembered.ts';
import { COLUMNS, type Order } from './order.ts';
import { Tree, type Branch } from './tree.ts';

/** The columns whose sort keys are negated, so that a first click puts the highest first. */
const DESCENDING_AT_FIRST = ['Result', 'Size'];

interface RowProps {
  withFamily: boolean;
  onChoose(row: ListedRow): void;
  onOpen(row: ListedRow): void;
}

interface Props extends RowProps {
  rows: ListedRow[];
  /** The name of the file that the rows are inside, which their own names leave out. */
  parent?: string;
  /** A filter's rows stand alone, under their whole names. */
  isFlat: boolean;
  chosen: ListedRow[];
  order: Order;
  onOrder(order: Order): void;
}

const TableRow = memo(function TableRow(
  props: RowProps & Branch & { isChosen: boolean; onFold(row: ListedRow, isOpen: boolean): void },
): JSX.Element {
  const { row, depth, childCount, isOpen, withFamily, isChosen, onChoose, onOpen, onFold } = props;
  const name = printable(props.name);
  return (
    <tr>
      <td>
        <div className="listed-file" style={{ marginLeft: `${depth * 1.2}rem` }} data-depth={depth}>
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
          <span className="muted">
            {quoted(row.remark)}{' '}
            {childCount > 0 && (
              <button
                className="link fold"
                aria-expanded={isOpen}
                aria-label={`${countOf(childCount, 'file')} inside ${name}`}
                onClick={() => onFold(row, !isOpen)}
              >
                {countOf(childCount, 'file')} inside
              </button>
            )}
          </span>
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

export function FileTable({
  rows,
  parent,
  isFlat,
  chosen,
  order,
  onOrder,
  ...rowProps
}: Props): JSX.Element {
  const [toggled, setToggled] = useRemembered<Record<string, boolean>>('folds', {});
  const onFold = useCallback(
    (row: ListedRow, isOpen: boolean) => setToggled({ ...toggled, [idOf(row)]: isOpen }),
    [toggled, setToggled],
  );
  const tree = useMemo(() => new Tree(rows, isFlat), [rows, isFlat]);
  const branches = {
    length: tree.countVisible(toggled),
    slice: (_: 0, count: number) => tree.firstVisible(count, order, toggled, parent),
  };
  const { column, direction } = order;
  const ascending = direction === (DESCENDING_AT_FIRST.includes(column) ? -1 : 1);
  const headings = Object.keys(COLUMNS).filter((name) => rowProps.withFamily || name !== 'Family');
  return (
    <Paged label="Files" items={branches}>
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
              {shown.map((branch) => (
                <TableRow
                  key={idOf(branch.row)}
                  {...branch}
                  isChosen={chosen.includes(branch.row)}
                  onFold={onFold}
                  {...rowProps}
                />
              ))}
            </tbody>
          </table>
        </OneTabStop>
      )}
    </Paged>
  );
}
