// What is kept on this device: the Lab's models and embeddings, and the user's library.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { LibraryEntry } from '../../checks/library/library.ts';
import { messageOf } from '../../common/errors.ts';
import type { TrainedModel } from '../../lab/result.ts';

/** A stored format: a change needs a new database version and a tested migration. */
export interface SavedModel {
  id: string;
  kind: TrainedModel['kind'];
  name: string;
  /** ISO 8601. */
  savedAt: string;
  /** Whether Analyze uses this model. At most one model of each kind is active. */
  active: boolean;
  /** The same bytes as its export. */
  file: Blob;
}

interface Schema extends DBSchema {
  models: { key: string; value: SavedModel };
  embeddings: { key: string; value: Float32Array[] };
  library: { key: string; value: LibraryEntry };
}

const VERSION = 2;

/** Opened and closed for each use, so that an open tab cannot block a later migration. */
export async function withDatabase<T>(
  work: (database: IDBPDatabase<Schema>) => Promise<T>,
): Promise<T> {
  const database = await openDB<Schema>('bytelens', VERSION, {
    upgrade(opened, oldVersion) {
      if (oldVersion < 1) {
        opened.createObjectStore('models', { keyPath: 'id' });
        opened.createObjectStore('embeddings');
      }
      if (oldVersion < 2) opened.createObjectStore('library', { keyPath: 'id' });
    },
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

/** Why a write failed, without a full stop, so that it can go inside a sentence. */
export function whyNotSaved(error: Error): string {
  if (error?.name === 'QuotaExceededError') return 'storage is full';
  return messageOf(error).replace(/\.$/, '');
}
