// Marks a table or plot from the Lab with where it came from, so that it can be read on its own.
import type { LabResult, LabTable } from '../lab/result.ts';
import { toCsv } from './csv.ts';

export function captionOf({ provenance }: LabResult, dataName: string): string {
  return `Data: ${dataName}. ${provenance}`;
}

/** The caption is a last column, which keeps the file a plain table. */
export function labTableCsv({ columns, rows }: LabTable, caption: string): string {
  return toCsv([[...columns, 'Source'], ...rows.map((row) => [...row, caption])]);
}
