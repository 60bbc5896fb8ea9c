// Stores the programs of one package or build in the corpus's cache.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '../../src/cli/write-whole.ts';
import { findPrograms } from './unpack.ts';

/** A package or a build. */
export interface Origin {
  id: string;
  publisher: string;
  /** Puts its archive or its programs in an empty folder. */
  fill: (folder: string) => Promise<void>;
}

export interface StoredProgram {
  sha256: string;
  path: string;
}

async function storePrograms(folder: string, files: string): Promise<StoredProgram[]> {
  const programs: StoredProgram[] = [];
  for await (const { location, path } of findPrograms(folder)) {
    const bytes = await readFile(location);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    if (!existsSync(join(files, sha256))) await writeWhole(join(files, sha256), bytes);
    // The outer archive's name only repeats the package's.
    programs.push({ sha256, path: path.replace(/^[^!]*!([^!/]*\.tar!)?(\.\/|package\/)?/, '') });
  }
  return programs;
}

/**
 * The PE files that `fill` leaves in an empty folder, stored under their hashes in `cache`/files.
 * `fill` is not called again while the files of that id are all there.
 */
export async function collect(
  cache: string,
  id: string,
  fill: Origin['fill'],
): Promise<StoredProgram[]> {
  const files = join(cache, 'files');
  const index = join(cache, 'index', `${encodeURIComponent(id)}.json`);
  if (existsSync(index)) {
    const programs = JSON.parse(await readFile(index, 'utf8')) as StoredProgram[];
    if (programs.every(({ sha256 }) => existsSync(join(files, sha256)))) return programs;
  }
  const folder = await mkdtemp(join(tmpdir(), 'bytelens-corpus-'));
  try {
    await fill(folder);
    const programs = await storePrograms(folder, files);
    await writeWhole(index, JSON.stringify(programs));
    return programs;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
