import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../common/errors.ts';

/** Whole or not at all, so that neither a full disk nor an interruption harms a file that was there. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const part = `${path}.${crypto.randomUUID()}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(part, content);
    await rename(part, path);
  } catch (error) {
    await rm(part).catch(() => undefined);
    throw new InputError(`${path} could not be written: ${messageOf(error)}`);
  }
}
