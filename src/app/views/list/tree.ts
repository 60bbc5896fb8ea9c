// A list's rows as a tree, folded except on the way to each flagged file.
import { isFlagged } from '../../../report/tally.ts';
import { idOf, type ListedRow } from '../../state/listed-row.ts';
import { firstInOrder, type Order } from './order.ts';

/** The text of an e-mail is no file, so it is listed only if something is wrong with it. */
export const isListed = ({ isBody, level }: ListedRow): boolean => !isBody || level !== 'no-signs';

export interface Branch {
  row: ListedRow;
  /** Without the name of the row above it. */
  name: string;
  depth: number;
  childCount: number;
  isOpen: boolean;
}

export class Tree {
  private readonly roots: ListedRow[] = [];
  private readonly children = new Map<ListedRow, ListedRow[]>();
  private readonly leadsToFlag = new Set<ListedRow>();

  /** A row whose container is not among `rows` hangs from the nearest one that is. */
  constructor(rows: ListedRow[], isFlat: boolean) {
    const byId = new Map(
      isFlat || rows.every(({ route }) => route.length === 0)
        ? []
        : rows.map((row) => [idOf(row), row]),
    );
    for (const row of rows) {
      const above = row.route.flatMap(
        (_, depth) =>
          byId.get(idOf({ origin: row.origin, route: row.route.slice(0, depth) })) ?? [],
      );
      const parent = above.at(-1);
      if (!parent) this.roots.push(row);
      else if (this.children.has(parent)) this.children.get(parent)!.push(row);
      else this.children.set(parent, [row]);
      if (isFlagged(row.level)) for (const container of above) this.leadsToFlag.add(container);
    }
  }

  /** `toggled` has the rows that the user opened or folded, by their ids. */
  private isOpen(row: ListedRow, toggled: Record<string, boolean>): boolean {
    return this.children.has(row) && (toggled[idOf(row)] ?? this.leadsToFlag.has(row));
  }

  countVisible(toggled: Record<string, boolean>, rows = this.roots): number {
    return rows.reduce(
      (count, row) =>
        count +
        (this.isOpen(row, toggled) ? this.countVisible(toggled, this.children.get(row)) : 0),
      rows.length,
    );
  }

  /** The first `count` visible rows. `outer` is the name of the file that all are inside. */
  firstVisible(
    count: number,
    order: Order,
    toggled: Record<string, boolean>,
    outer?: string,
  ): Branch[] {
    const branches: Branch[] = [];
    const add = (rows: ListedRow[], depth: number, parent?: string): void => {
      for (const row of firstInOrder(rows, order, count)) {
        if (branches.length === count) return;
        const [inside = [], isOpen] = [this.children.get(row), this.isOpen(row, toggled)];
        const name = parent === undefined ? row.name : row.name.slice(parent.length + 1);
        branches.push({ row, name, depth, childCount: inside.length, isOpen });
        if (isOpen) add(inside, depth + 1, row.name);
      }
    };
    add(this.roots, 0, outer);
    return branches;
  }
}
