// Writes files so that a failure never leaves half of one, and checks beforehand that it can.
import { chmod, chown, mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, messageOf } from '../common/errors.ts';

/** Why a write failed, in the system's own words. */
export function causeOf(error: NodeJS.ErrnoException): string {
  if (error.code === 'EEXIST') return 'part of the path is a file, not a folder';
  return getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? messageOf(error);
}

export function unwritable(path: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new InputError(`${path} could not be written: ${causeOf(error)}.`);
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

/**
 * Whole or not at all, so that neither a full disk nor an interruption harms a file that was there.
 * That file's permissions stay.
 */
export function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  return withScratchFile(dirname(path), async (scratch) => {
    const earlier = await stat(path).catch(() => null);
    await writeFile(scratch, content, { mode: earlier?.mode });
    if (earlier) {
      // Only root may set the owner. Anyone may set a group that they belong to.
      await chown(scratch, earlier.uid, earlier.gid)
        .catch(() => chown(scratch, -1, earlier.gid))
        .catch(() => undefined);
      await chmod(scratch, earlier.mode);
    }
    await rename(scratch, path);
  }).catch(unwritable(path));
}
