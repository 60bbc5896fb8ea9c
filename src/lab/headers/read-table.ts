// Reads a user's table into columns, within the Lab's limits.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { printable } from '../../common/printable.ts';
import { canonical } from '../../models/opinion/fields.ts';
import { MAX_ROWS } from '../../ml/tabular/distinct-row.ts';
import { readTableText } from '../tables/table-text.ts';
import { parseTable } from '../tables/table.ts';
import { readColumns, type Column } from './columns.ts';
import { findHeader } from './find-header.ts';

const LIMITS = { rows: MAX_ROWS, columns: 500, cells: 10_000_000 };

export interface ColumnTable {
  columns: Column[];
  /** Where each row starts in the file, counted from 1. */
  lines: number[];
}

function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  throw new InputError(
    `The table has more than ${formatCount(LIMITS[what])} ${what}. Use a smaller part of the table.`,
  );
}

/** Counted in the raw text, before any time or memory goes into the cells. */
function checkSize(text: string, separator: string): void {
  const patterns = { rows: /[\r\n].*?\w/g, cells: new RegExp(`[${separator}\r\n]`, 'g') };
  for (const what of ['rows', 'cells'] as const) {
    for (let count = 1; patterns[what].test(text); count++) checkLimit(what, count);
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
  checkSize(text, separator);
  const table = parseTable(text, names);
  checkLimit('columns', table.columns.length);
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
