import type { PickedFile } from '../../bytes/entry.ts';
import { newChoice } from './latest-choice.ts';
import { lab, openData } from './lab.ts';

const MODEL_START = '{"format":"bytelens-model"';

export function openTable(name: string, file: Blob | null): Promise<void> {
  return openData(name, async (api) => ({ table: await api.openTable(file) }));
}

export function openSamples(name: string, from: PickedFile[] | Blob | null): Promise<void> {
  return openData(name, async (api, onProgress) => ({
    samples: await api.openSamples(from, onProgress),
  }));
}

/** Why these files are neither one table, one zip nor a labelled folder, if they are not. */
async function whyNoData(files: PickedFile[]): Promise<string | null> {
  if (lab.state.progress) return 'Cancel what is running before you give the Lab other data.';
  if (files.length === 0) return 'There are no files in that folder.';
  if (files.length > 1) {
    const loose = files.every(({ path }) => !path.includes('/'));
    return loose ? 'Give one table, one zip, or a folder with a subfolder for each class.' : null;
  }
  const start = await files[0].file
    .slice(0, MODEL_START.length)
    .text()
    .catch(() => '');
  if (start.startsWith('MZ'))
    return 'That is a program. Check it under Analyze; the Lab takes labelled data.';
  return start === MODEL_START ? 'That is a model. Open it with "Import a model", below.' : null;
}

export async function openLabFiles(files: PickedFile[]): Promise<void> {
  newChoice();
  const problem = await whyNoData(files);
  if (problem) return lab.update({ problem });
  const [{ path, file }] = files;
  if (files.length > 1) return openSamples(path.split('/')[0], files);
  return /\.zip$/i.test(path) ? openSamples(path, file) : openTable(path, file);
}
