// Writes a trained model's files.
import { join } from 'node:path';
import { writeWhole } from '../src/cli/write-whole.ts';

/** Writes each file by its path below `folder`, whole or not at all. */
export async function writeFiles(
  folder: string,
  files: Record<string, Uint8Array | string>,
): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await writeWhole(join(folder, path), content);
  }
}
