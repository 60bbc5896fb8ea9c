import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { InputError, messageOf } from '../../core/errors.ts';
import type { EmbeddingCache } from '../../lab/experiments/embedding.ts';

export async function diskCache(folder: string): Promise<EmbeddingCache> {
  const unwritable = (error: unknown): never => {
    throw new InputError(`The cache ${folder} could not be written: ${messageOf(error)}`);
  };
  await mkdir(folder, { recursive: true }).catch(unwritable);
  return {
    // An entry that is missing or damaged is computed again.
    get: (key) =>
      readFile(join(folder, key))
        .then(deserialize)
        .catch(() => undefined),
    async put(key, embedding) {
      // An interrupted run must not leave half an entry.
      const part = join(folder, `${key}.${process.pid}.part`);
      await writeFile(part, serialize(embedding)).catch(unwritable);
      await rename(part, join(folder, key)).catch(unwritable);
    },
  };
}
