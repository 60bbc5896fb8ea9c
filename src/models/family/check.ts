import type { ModelFiles } from '../store.ts';
import { readFamilyModel } from './stored.ts';

/** Rejects with an InputError unless the files are a sound family model. It reads no network. */
export async function checkFamilyModel(files: ModelFiles): Promise<void> {
  await readFamilyModel(files);
}
