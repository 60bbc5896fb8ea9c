// Marks a table or plot from the Lab with where it came from, so that it can be read on its own.
import { toCsv } from '../../report/csv.ts';
import type { LabResult, LabTable } from '../result.ts';

export function captionOf({ provenance }: LabResult, dataName: string): string {
  return `Data: ${dataName}. ${provenance}`;
}

/** The caption is a last column, which keeps the file a plain table. */
export function labTableCsv({ columns, rows }: LabTable, caption: string): string {
  return toCsv([[...columns, 'Source'], ...rows.map((row) => [...row, caption])]);
}
