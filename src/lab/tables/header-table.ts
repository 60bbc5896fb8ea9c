// Reads a table with pefile's column names into header vectors.
import { InputError } from '../../common/errors.ts';
import {
  HEADER_FIELDS,
  type HeaderField,
  type HeaderVector,
} from '../../formats/pe/header-vector.ts';
import { parseTable, requireColumns, type Table, type TableRow } from './table.ts';
import { wholeNumberAt } from './whole-number.ts';

const WIDE_FIELD = /^(ImageBase|SizeOf(Stack|Heap))/;

/** Reads `fields` from any row of the table. */
export function fieldReader<Field extends HeaderField>(
  table: Table,
  fields: readonly Field[],
): (row: TableRow) => Record<Field, number> {
  const columns = requireColumns(table, fields);
  const largest = fields.map((field) => (WIDE_FIELD.test(field) ? 2 ** 64 : 2 ** 32 - 1));
  return (row) =>
    Object.fromEntries(
      fields.map((field, i) => [field, wholeNumberAt(table, row, columns[i], largest[i])]),
    ) as Record<Field, number>;
}

/** The rows of a table with pefile's column names, in order. Other columns are ignored. */
export function parseHeaderTable(text: string): HeaderVector[] {
  const table = parseTable(text, HEADER_FIELDS);
  const read = fieldReader(table, HEADER_FIELDS);
  if (table.rows.length === 0) throw new InputError('The table has no rows below its header.');
  return table.rows.map(read);
}
