import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { InputError, messageOf } from '../../common/errors.ts';
import type { EmbeddingCache } from '../../lab/experiments/embedding.ts';
import { writeWhole } from '../write-whole.ts';

export async function diskCache(folder: string): Promise<EmbeddingCache> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`The cache ${folder} could not be written: ${messageOf(error)}`);
  });
  return {
    // An entry that is missing or damaged is computed again.
    get: (key) =>
      readFile(join(folder, key))
        .then(deserialize)
        .catch(() => undefined),
    put: (key, embedding) => writeWhole(join(folder, key), serialize(embedding)),
  };
}
