// Tells what one file given to the Lab is: a zip of samples, or a table.
import type { ByteSource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { InputError } from '../../common/errors.ts';
import { zipEntries } from '../../formats/archive/zip.ts';
import { isModelFile } from '../model-file.ts';
import { containerOf, tablesAmong } from '../tables/table-text.ts';
import { isHidden } from './layout.ts';
import { LEAST_CLASS_SAMPLES } from './limits.ts';

/** The files of a zip of samples. Null if the file is to be read as a table. */
export async function samplesIn(file: ByteSource): Promise<Entry[] | null> {
  if (await isModelFile(file)) {
    throw new InputError('That file is a model. Open it with "Import a model", below.');
  }
  const container = await containerOf(file);
  if (container === 'exe') {
    throw new InputError(
      'That file is a program. Use Analyze to check it. The Lab needs labelled data.',
    );
  }
  if (container !== 'zip') return null;
  const entries = await zipEntries(file);
  // Samples often come with a table that lists them, and a table with a README or a licence.
  const tables = tablesAmong(entries).length;
  const others = entries.filter(({ path }) => !isHidden(path)).length - tables;
  return tables > 0 && others < 2 * LEAST_CLASS_SAMPLES ? null : entries;
}
