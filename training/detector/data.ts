// Reads the detector's training data: the public tables and the corpus.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { withFileSource } from '../../src/cli/disk.ts';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { InputError, naming } from '../../src/common/errors.ts';
import { pickHeaderFields } from '../../src/formats/pe/header-vector.ts';
import { readSource, type SourceRow } from './read-source.ts';
import { CORPUS, SOURCES } from './sources.ts';
import { readTableText } from '../../src/lab/tables/table-text.ts';
import { readCorpusRows } from '../corpus/rows.ts';

/** Every row of the public tables in `data`/headers. */
export async function readTables(data: string): Promise<SourceRow[]> {
  const folder = join(data, 'headers');
  const missing = SOURCES.filter(({ file }) => !existsSync(join(folder, file)));
  if (missing.length > 0) {
    const list = missing.map(({ file, credit }) => `\n  ${file}, from ${credit}`).join('');
    throw new InputError(`${folder} lacks these tables (see docs/models.md):${list}`);
  }
  const tables: SourceRow[][] = [];
  for (const source of SOURCES) {
    const path = join(folder, source.file);
    const read = async (file: ByteSource): Promise<SourceRow[]> =>
      readSource(source, await readTableText(file));
    tables.push(await withFileSource(path, read).catch(naming(path)));
  }
  return tables.flat();
}

export function readCorpus(): SourceRow[] {
  return readCorpusRows().map((row) => ({
    source: CORPUS,
    malware: false,
    header: pickHeaderFields(row),
    lacks: [],
    origin: { publisher: row.publisher, toolchain: row.toolchain, stub: row.stub !== '' },
  }));
}
