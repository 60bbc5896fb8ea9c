// Hands the Lab what the user chose: a folder, one file, or synthetic data.
import type { PickedFile } from '../../bytes/entry.ts';
import { newChoice } from './latest-choice.ts';
import { openData, refuseData } from './lab.ts';

export const openSyntheticFamilies = (): Promise<void> =>
  openData('Synthetic families', (api, onProgress) => api.openSyntheticFamilies(onProgress));

export const openSyntheticHeaders = (): Promise<void> =>
  openData('Synthetic headers', (api) => api.openSyntheticHeaders());

export async function openLabFiles(files: PickedFile[]): Promise<void> {
  newChoice();
  if (files.length === 0) return refuseData('There are no files in that folder.');
  const [{ path, file }] = files;
  if (files.length === 1) {
    return openData(path, (api, onProgress) => api.openFile(file, onProgress));
  }
  if (files.every((picked) => !picked.path.includes('/'))) {
    return refuseData('Choose one table, one zip, or a folder with a subfolder for each class.');
  }
  return openData(path.split('/')[0], (api, onProgress) => api.openFolder(files, onProgress));
}
