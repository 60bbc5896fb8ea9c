// The corpus's rows whose files are here.
import { existsSync } from 'node:fs';
import { corpusFile, readCorpusRows, type CorpusRow } from '../corpus/rows.ts';

/** Another version of a compiler builds other files than those that the table lists. */
export function storedCorpusRows(): CorpusRow[] {
  const rows = readCorpusRows();
  const stored = rows.filter(({ sha256 }) => existsSync(corpusFile(sha256)));
  if (stored.length < 0.99 * rows.length) throw new Error('Run `npm run corpus` first.');
  console.log(`Reading ${stored.length} of the corpus's ${rows.length} files.`);
  return stored;
}
