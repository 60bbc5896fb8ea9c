import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readTableText } from '../../src/cli/table-file.ts';
import { InputError } from '../../src/core/errors.ts';
import { readSource, type Row } from '../../src/lab/detector/read-source.ts';
import { SOURCES } from '../../src/lab/detector/sources.ts';

/** Every row of the public tables in `data`/headers. */
export async function readTables(data: string): Promise<Row[]> {
  const folder = join(data, 'headers');
  const missing = SOURCES.filter(({ file }) => !existsSync(join(folder, file)));
  if (missing.length > 0) {
    const list = missing.map(({ file, credit }) => `\n  ${file}, from ${credit}`).join('');
    throw new InputError(`${folder} lacks these tables (see docs/detector.md):${list}`);
  }
  const tables: Row[][] = [];
  for (const source of SOURCES) {
    const path = join(folder, source.file);
    try {
      tables.push(readSource(source, await readTableText(path)));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
    }
  }
  return tables.flat();
}
