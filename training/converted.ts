// What the published models that the build converts have in common.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readModel } from '../src/ml/store.ts';

/** Whether `folder` holds the model, intact and made from that origin. */
export function isConvertedFrom(origin: string, folder: string, id: string): Promise<boolean> {
  return readModel<{ origin: string }>((path) => readFile(join(folder, path)), id).then(
    ({ manifest }) => manifest.origin === origin,
    () => false,
  );
}

export async function apacheLicence(credit: string[]): Promise<string> {
  return [...credit, await readFile(new URL('apache-2.0.txt', import.meta.url), 'utf8')].join('\n');
}
