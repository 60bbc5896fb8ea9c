// The user's own models in the browser's database.
import { Store } from './store.ts';
import { saveFile } from '../browser/save-file.ts';
import { whyNotSaved, withDatabase, type SavedModel } from '../browser/database.ts';

export const savedModels = new Store<{ models: SavedModel[] }>({ models: [] });

async function refresh(): Promise<void> {
  // Where storage is blocked, nothing can have been saved.
  const models = await withDatabase((database) => database.getAll('models')).catch(() => []);
  savedModels.set({ models: models.sort((a, b) => b.savedAt.localeCompare(a.savedAt)) });
}

const firstRead = refresh();
const otherTabs = new BroadcastChannel('bytelens.models');

async function announce(): Promise<void> {
  otherTabs.postMessage(null);
  await refresh();
}

/** Keeps the list current, and calls `listener` when another tab changes which models are in use. */
export function onSwitchElsewhere(listener: () => void): void {
  const inUse = (): string =>
    savedModels.state.models.flatMap(({ id, name, active }) => (active ? [id, name] : [])).join();
  otherTabs.onmessage = async () => {
    const before = inUse();
    await refresh();
    if (inUse() !== before) listener();
  };
}

export async function activeModel(kind: SavedModel['kind']): Promise<SavedModel | undefined> {
  await firstRead;
  return savedModels.state.models.find((model) => model.active && model.kind === kind);
}

/** Always adds a new record in one transaction, so a failure cannot harm what is there. */
export async function saveModel(
  model: Pick<SavedModel, 'kind' | 'name' | 'file'>,
): Promise<string> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const record = { ...model, id, savedAt: new Date().toISOString(), active: false };
  await withDatabase((database) => database.add('models', record)).catch((error: Error) => {
    throw new Error(
      `The model could not be saved: ${whyNotSaved(error)}. Your other models were not changed. Export this model, or free up some space and try again.`,
    );
  });
  await announce();
  return id;
}

/** A null `id` leaves no model of that kind active. */
export async function markActive(kind: SavedModel['kind'], id: string | null): Promise<void> {
  await withDatabase(async (database) => {
    const { store, done } = database.transaction('models', 'readwrite');
    const changed = (await store.getAll()).filter(
      (model) => model.kind === kind && model.active !== (model.id === id),
    );
    await Promise.all([
      ...changed.map((model) => store.put({ ...model, active: !model.active })),
      done,
    ]);
  });
  await announce();
}

/** In one transaction, so that a model which another tab has deleted does not come back. */
export async function updateModel(
  id: string,
  change: Pick<SavedModel, 'name' | 'file'>,
): Promise<void> {
  await withDatabase(async (database) => {
    const { store, done } = database.transaction('models', 'readwrite');
    const model = await store.get(id);
    await Promise.all([model && store.put({ ...model, ...change }), done]);
  });
  await announce();
}

/** `name`, with a number if a saved model has it already. */
export function unusedName(name: string): string {
  const taken = new Set(savedModels.state.models.map((model) => model.name));
  let unused = name;
  for (let copy = 2; taken.has(unused); copy++) unused = `${name} ${copy}`;
  return unused;
}

export async function deleteModel(id: string): Promise<void> {
  await withDatabase((database) => database.delete('models', id));
  await announce();
}

export function exportModel({ name, file }: Pick<SavedModel, 'name' | 'file'>): void {
  saveFile(`${name}.bytelens-model`, [file], 'application/octet-stream');
}
