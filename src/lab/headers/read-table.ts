import type { ByteSource } from '../../core/byte-source.ts';
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../../core/format.ts';
import { printable } from '../../core/printable.ts';
import { canonical } from '../../models/opinion/fields.ts';
import { MAX_ROWS } from '../../models/tabular/sample.ts';
import { readTableText } from './table-text.ts';
import { parseTable } from '../tables/table.ts';
import { readColumns, type Column } from './columns.ts';
import { findHeader } from './find-header.ts';

const LIMITS = { rows: MAX_ROWS, columns: 500, cells: 10_000_000 };

export interface ColumnTable {
  columns: Column[];
  /** Where each row starts in the file, counted from 1. */
  lines: number[];
}

/** Judged from the lines that hold a letter or digit, before any time goes into their cells. */
function checkSize(text: string, columns: number): void {
  const over = (what: keyof typeof LIMITS): InputError =>
    new InputError(
      `The table has more than ${formatCount(LIMITS[what])} ${what}. Use a part of it.`,
    );
  if (columns > LIMITS.columns) throw over('columns');
  const line = /\w.*/g;
  for (let rows = 0; line.test(text); rows++) {
    if (rows > LIMITS.rows) throw over('rows');
    if (rows * columns > LIMITS.cells) throw over('cells');
  }
}

function checkNames(columns: Column[]): void {
  const seen = new Set<string>();
  for (const { name } of columns) {
    if (seen.has(canonical(name))) {
      throw new InputError(`The table has two columns named ${printable(name)}. Rename one.`);
    }
    seen.add(canonical(name));
  }
}

/** Reads any delimited table with a header, plain or gzipped. */
export async function readColumnTable(source: ByteSource): Promise<ColumnTable> {
  const text = await readTableText(source);
  const { names, separator } = findHeader(text);
  checkSize(text, names.length);
  const table = parseTable(text, names);
  if (table.rows.length === 0) throw new InputError('The table has no rows below its header.');
  const columns = readColumns(table, separator);
  checkNames(columns);
  return { columns, lines: table.rows.map(({ line }) => line) };
}

export function columnNamed({ columns }: ColumnTable, name: string): Column {
  const column = columns.find((candidate) => canonical(candidate.name) === canonical(name));
  if (!column) throw new InputError(`The table has no column ${printable(name)}.`);
  return column;
}
