// The user's rules on this device, if they chose to keep them.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { RuleFile } from '../../checks/rules/files.ts';

/** A stored format: a change needs a new database version and a tested migration. */
interface Schema extends DBSchema {
  rules: { key: typeof KEY; value: RuleFile[] };
}

const KEY = 'in use';

async function withRules<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>('bytelens-rules', 1, {
    upgrade: (created) => void created.createObjectStore('rules'),
  });
  return work(database).finally(() => database.close());
}

export function readKeptRules(): Promise<RuleFile[] | undefined> {
  return withRules((database) => database.get('rules', KEY));
}

/** In one transaction, as another tab may be keeping rules too. */
export function changeKeptRules(change: (kept: RuleFile[]) => RuleFile[]): Promise<void> {
  return withRules(async (database) => {
    const { store, done } = database.transaction('rules', 'readwrite');
    const files = change((await store.get(KEY)) ?? []);
    const isEmpty = files.every(({ text }) => text === '');
    await Promise.all([isEmpty ? store.delete(KEY) : store.put(files, KEY), done]);
  });
}
