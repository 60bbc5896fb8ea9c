// Writes generated JSON into the source tree.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';

/** Writes a committed file, by its path in the project, as the formatter wants it. */
export async function writeJson(path: string, value: unknown): Promise<void> {
  const filepath = fileURLToPath(new URL(`../../${path}`, import.meta.url));
  const options = { ...(await resolveConfig(filepath)), filepath };
  await writeFile(filepath, await format(JSON.stringify(value), options));
}
