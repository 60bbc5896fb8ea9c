// Writes and reads corpus/headers.csv.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { HEADER_FIELDS, type HeaderVector } from '../../src/formats/pe/header-vector.ts';
import { FILES, HEADER_TABLE } from './paths.ts';

export interface CorpusRow extends HeaderVector {
  sha256: string;
  /** Who built the file. Splits and weights go by this. */
  publisher: string;
  package: string;
  path: string;
  size: number;
  toolchain: string;
  /** The names that `examineScope` gives, or empty. */
  stub: string;
  packer: string;
}

const FACTS = ['sha256', 'publisher', 'package', 'path', 'size', 'toolchain', 'stub', 'packer'];
const NUMERIC = new Set<string | number>(['size', ...HEADER_FIELDS]);

export function formatCorpusRows(rows: CorpusRow[]): string {
  return `${Papa.unparse(rows, { columns: [...FACTS, ...HEADER_FIELDS], newline: '\n' })}\n`;
}

export function readCorpusRows(table = HEADER_TABLE): CorpusRow[] {
  return Papa.parse<CorpusRow>(readFileSync(table, 'utf8'), {
    header: true,
    skipEmptyLines: true,
    transform: (value, column) => (NUMERIC.has(column) ? Number(value) : value),
  }).data;
}

/** Where `npm run corpus` stores a row's file. */
export function corpusFile(sha256: string): string {
  return join(FILES, sha256);
}
