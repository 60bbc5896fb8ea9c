// The Lab's embeddings, where the user has asked to keep them.
import type { EmbeddingCache } from '../../lab/experiments/embedding.ts';
import { withDatabase } from './database.ts';

/** The cache is optional, so full or blocked storage never fails a run. */
export const embeddingCache: EmbeddingCache = {
  get: (key) => withDatabase((database) => database.get('embeddings', key)).catch(() => undefined),
  async put(key, embedding) {
    await withDatabase((database) => database.put('embeddings', embedding, key)).catch(
      () => undefined,
    );
  },
};

export function countEmbeddings(): Promise<number> {
  return withDatabase((database) => database.count('embeddings')).catch(() => 0);
}

export function clearEmbeddings(): Promise<void> {
  return withDatabase((database) => database.clear('embeddings'));
}
