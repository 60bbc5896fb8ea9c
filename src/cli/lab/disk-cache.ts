// Keeps embeddings in a folder, one file each, so that a later run resumes.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { messageOf } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { EmbeddingCache } from '../../lab/experiments/embedding.ts';
import { prepareFolder, writeWhole } from '../write-whole.ts';

export async function diskCache(folder: string): Promise<EmbeddingCache> {
  await prepareFolder(folder);
  let writable = true;
  return {
    // An entry that is missing or damaged is computed again.
    get: (key) =>
      readFile(join(folder, key))
        .then(deserialize)
        .catch(() => undefined),
    // The cache only saves time, so a full disk must not end the run.
    async put(key, embedding) {
      if (!writable) return;
      await writeWhole(join(folder, key), serialize(embedding)).catch((error: unknown) => {
        writable = false;
        console.error(printable(`${messageOf(error)} The run continues without caching.`));
      });
    },
  };
}
