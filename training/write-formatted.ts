// Writes generated files into the source tree.
import { format, resolveConfig } from 'prettier';
import { writeWhole } from '../src/cli/write-whole.ts';
import { inProject } from './corpus/paths.ts';

/** Writes a committed file, by its path in the project, formatted so that the lint passes. */
export async function writeFormatted(path: string, text: string): Promise<void> {
  const filepath = inProject(path);
  await writeWhole(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}
