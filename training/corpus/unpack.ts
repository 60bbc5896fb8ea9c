// Finds the programs in a package, unpacking what it holds.
import { mkdtemp, open, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { run, ToolFailure } from './tools.ts';

const ARCHIVE = /\.(7z|bz2|cab|deb|gz|jar|msi|nupkg|tar|tgz|txz|whl|xz|zip|zst)$/i;
const POSSIBLE_INSTALLER = /\.exe$/i;
/** A .tgz is two levels; an installer in a zip inside it makes four. */
const MAX_DEPTH = 5;
const DOS_HEADER_SIZE = 64;
const NT_HEADER_POINTER = 60;

export interface FoundProgram {
  /** Where it lies until the next one is asked for. */
  location: string;
  /** Its path in the package, with `!` after each archive that holds it. */
  path: string;
}

async function isPe(location: string): Promise<boolean> {
  const file = await open(location);
  try {
    const { buffer: dos } = await file.read(Buffer.alloc(DOS_HEADER_SIZE), 0, DOS_HEADER_SIZE, 0);
    if (dos.toString('latin1', 0, 2) !== 'MZ') return false;
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4, dos.readUInt32LE(NT_HEADER_POINTER));
    return buffer.toString('latin1') === 'PE\0\0';
  } finally {
    await file.close();
  }
}

/** Regular files only, so that a link in an archive cannot lead outside it. */
async function* filesUnder(folder: string): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory()) yield* filesUnder(join(folder, entry.name));
    else if (entry.isFile()) yield join(folder, entry.name);
  }
}

async function* unpack(archive: string, path: string, depth: number): AsyncGenerator<FoundProgram> {
  const folder = await mkdtemp(join(tmpdir(), 'bytelens-unpack-'));
  try {
    // Without -stxPE, 7z would "unpack" an ordinary program into its sections.
    await run('7z', ['x', '-y', '-bso0', '-bsp0', '-stxPE', `-o${folder}`, archive]).catch(
      (error: unknown) => {
        // Most programs are not installers, and packages hold broken archives as test data.
        const isPackageItself = depth === 0 && ARCHIVE.test(path);
        if (isPackageItself || !(error instanceof ToolFailure)) throw error;
      },
    );
    yield* findPrograms(folder, `${path}!`, depth + 1);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Every PE file under a folder, those in archives and installers included. */
export async function* findPrograms(
  folder: string,
  prefix = '',
  depth = 0,
): AsyncGenerator<FoundProgram> {
  for await (const location of filesUnder(folder)) {
    const path = prefix + relative(folder, location);
    const isProgram = await isPe(location);
    if (isProgram) yield { location, path };
    const mayHoldMore = (isProgram ? POSSIBLE_INSTALLER : ARCHIVE).test(path);
    if (mayHoldMore && depth < MAX_DEPTH) yield* unpack(location, path, depth);
  }
}
