// Writes files so that a failure never leaves half of one, and checks beforehand that it can.
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, messageOf } from '../common/errors.ts';

/** Rethrows a failed system call in the system's own words. */
export function unwritable(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause =
      error.code === 'EEXIST'
        ? 'a file stands where a folder is needed'
        : (getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? messageOf(error));
    throw new InputError(`${path} could not be written: ${cause}.`);
  };
}

async function withScratchFile(
  folder: string,
  use: (path: string) => Promise<void>,
): Promise<void> {
  const scratch = join(folder, `.${crypto.randomUUID()}.part`);
  await mkdir(folder, { recursive: true });
  await use(scratch).finally(() => rm(scratch).catch(() => undefined));
}

/** Makes the folder if need be, and proves that a file can be written in it. */
export function prepareFolder(folder: string, shownAs = folder): Promise<void> {
  return withScratchFile(folder, (scratch) => writeFile(scratch, '\n')).catch(unwritable(shownAs));
}

/** Whole or not at all, so that neither a full disk nor an interruption harms a file that was there. */
export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return withScratchFile(dirname(path), async (scratch) => {
    await writeFile(scratch, content);
    await rename(scratch, path);
  }).catch(unwritable(path));
}
