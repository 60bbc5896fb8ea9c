import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { TrainedModel } from '../../lab/result.ts';

/** A stored format: a change needs a new database version and a tested migration. */
export interface SavedModel {
  id: string;
  kind: TrainedModel['kind'];
  name: string;
  /** ISO 8601. */
  savedAt: string;
  /** Analyze uses it. True for at most one of each kind. */
  active: boolean;
  /** The same bytes as its export. */
  file: Blob;
}

interface Schema extends DBSchema {
  models: { key: string; value: SavedModel };
  embeddings: { key: string; value: Float32Array[] };
}

const VERSION = 1;

/** Each use opens and closes it, so that no tab holds up a later version's migration. */
export async function withDatabase<T>(
  work: (database: IDBPDatabase<Schema>) => Promise<T>,
): Promise<T> {
  const database = await openDB<Schema>('bytelens', VERSION, {
    upgrade(created) {
      created.createObjectStore('models', { keyPath: 'id' });
      created.createObjectStore('embeddings');
    },
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}
