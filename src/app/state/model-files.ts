// Imports and renames saved models, which takes a worker that can read their files.
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import type { SavedModel } from '../browser/database.ts';
import { downloads } from '../browser/downloads.ts';
import { inLabWorker } from './lab-worker.ts';
import { saveModel, updateModel } from './saved-models.ts';
import { applySwitch } from './switch-model.ts';

/** Imports every file that it can. Gives their models' names, or throws an error that names the other files. */
export async function importModels(files: PickedFile[]): Promise<string[]> {
  // A detector needs no image network, so only a family model reports a missing one.
  const networks = await downloads.networks.catch(() => ({}));
  const [names, failures]: string[][] = [[], []];
  for (const { path, file } of files) {
    try {
      const found = await inLabWorker((api) => api.inspect(file, networks));
      // A copy, because a picked File is only a pointer to something that can change or go.
      await saveModel({ ...found, file: new Blob([await file.arrayBuffer()]) });
      names.push(found.name);
    } catch (error) {
      failures.push(`${path}: ${messageOf(error)}`);
    }
  }
  if (failures.length === 0) return names;
  const imported =
    files.length > 1 ? [`Imported ${files.length - failures.length} of ${files.length}.`] : [];
  throw new Error([...imported, ...failures].join(' '));
}

/** The name is inside the file too, where reports and exports take it from. */
export async function renameModel({ id, file, active }: SavedModel, name: string): Promise<void> {
  await updateModel(id, await inLabWorker((api) => api.rename(file, name)));
  if (active) applySwitch();
}
