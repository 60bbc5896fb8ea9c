// Reads one public table into labelled headers.
import {
  HEADER_FIELDS,
  type HeaderField,
  type HeaderVector,
} from '../../src/formats/pe/header-vector.ts';
import { DLL_FLAG } from '../../src/formats/pe/kind.ts';
import { fieldReader } from '../../src/lab/tables/header-table.ts';
import { parseTable, requireColumns, type TableRow } from '../../src/lab/tables/table.ts';
import { wholeNumberAt } from '../../src/lab/tables/whole-number.ts';
import type { Source } from './sources.ts';

/** A labelled header as its source has it. */
export interface SourceRow {
  source: string;
  malware: boolean;
  /** The fields in `lacks` are placeholders, but for the DLL flag. */
  header: HeaderVector;
  lacks: HeaderField[];
  /** Known for the benign corpus only. */
  origin?: { publisher: string; toolchain: string; stub: boolean };
}

export function readSource(source: Source, text: string): SourceRow[] {
  const table = parseTable(text, HEADER_FIELDS);
  for (const [field, name] of Object.entries(source.renamed ?? {})) {
    table.columns[requireColumns(table, [name])[0]] = field;
  }
  const column = (name?: string): number | undefined =>
    name === undefined ? undefined : requireColumns(table, [name])[0];
  const [label] = requireColumns(table, [source.label.column]);
  const [spoilt, names] = [column(source.spoiltIfZero), column(source.fileNames)];
  const { lacks = [] } = source;
  const read = fieldReader(
    table,
    HEADER_FIELDS.filter((field) => !lacks.includes(field)),
  );
  const placeholders = (row: TableRow): Partial<HeaderVector> => ({
    ...Object.fromEntries(lacks.map((field) => [field, 0])),
    ...(names !== undefined && /\.dll$/i.test(row.cells[names]) && { Characteristics: DLL_FLAG }),
  });
  return table.rows
    .filter((row) => spoilt === undefined || row.cells[spoilt] !== '0')
    .map((row) => ({
      source: source.id,
      malware: wholeNumberAt(table, row, label, 1) === source.label.malware,
      header: { ...placeholders(row), ...read(row) },
      lacks,
    }));
}
