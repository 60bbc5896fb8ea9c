// Reads the detector's training data: the public tables and the corpus.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withFileSource } from '../../src/cli/disk.ts';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { InputError, naming } from '../../src/common/errors.ts';
import { pickHeaderFields } from '../../src/features/header-vector.ts';
import { readSource, type Row } from './read-source.ts';
import { CORPUS, SOURCES } from './sources.ts';
import { readTableText } from '../../src/lab/tables/table-text.ts';
import { readCorpusRows } from '../corpus/rows.ts';

/** Every row of the public tables in `data`/headers. */
export async function readTables(data: string): Promise<Row[]> {
  const folder = join(data, 'headers');
  const missing = SOURCES.filter(({ file }) => !existsSync(join(folder, file)));
  if (missing.length > 0) {
    const list = missing.map(({ file, credit }) => `\n  ${file}, from ${credit}`).join('');
    throw new InputError(`${folder} lacks these tables (see docs/models.md):${list}`);
  }
  const tables: Row[][] = [];
  for (const source of SOURCES) {
    const path = join(folder, source.file);
    const read = async (file: ByteSource): Promise<Row[]> =>
      readSource(source, await readTableText(file));
    tables.push(await withFileSource(path, read).catch(naming(path)));
  }
  return tables.flat();
}

export function readCorpus(): Row[] {
  return readCorpusRows().map((row) => ({
    source: CORPUS,
    malware: false,
    header: pickHeaderFields(row),
    lacks: [],
    origin: { publisher: row.publisher, toolchain: row.toolchain, stub: row.stub !== '' },
  }));
}
