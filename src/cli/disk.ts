// Opens files and walks folders.
import { closeSync, constants, fstatSync, openSync, read, readSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { getSystemErrorMap, promisify } from 'node:util';
import { CHANGED_WHILE_READING, type ByteSource } from '../bytes/byte-source.ts';
import { InputError } from '../common/errors.ts';
import { MIB } from '../common/sizes.ts';

/** Rethrows a failed system call with the system's error message. */
export function unreadable(error: NodeJS.ErrnoException): never {
  const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1];
  throw cause ? new InputError(`The file could not be read: ${cause}.`) : error;
}

/** A smaller read is done at once, because that is quicker than a trip through Node's thread pool. */
const BACKGROUND_READ_BYTES = MIB;
const readInBackground = promisify(read);

function orUnreadable<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    return unreadable(error as NodeJS.ErrnoException);
  }
}

class OpenFile implements ByteSource {
  readonly size: number;
  private readonly modified: number;
  /** A descriptor's number is reused, so no read may outlast it. */
  private reads: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(private readonly descriptor: number) {
    const found = fstatSync(descriptor);
    if (!found.isFile()) throw new InputError('This is not a regular file.');
    [this.size, this.modified] = [found.size, found.mtimeMs];
  }

  readonly read: ByteSource['read'] = async (offset, length) => {
    if (this.isClosed) throw new Error('The file has been closed.');
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
    if (bytes.length < BACKGROUND_READ_BYTES) {
      return this.checked(
        bytes,
        orUnreadable(() => readSync(this.descriptor, bytes, 0, bytes.length, offset)),
      );
    }
    const reading = readInBackground(this.descriptor, bytes, 0, bytes.length, offset).then(
      ({ bytesRead }) => this.checked(bytes, bytesRead),
      unreadable,
    );
    this.reads = Promise.allSettled([this.reads, reading]).then(() => undefined);
    return reading;
  };

  async stopReading(): Promise<void> {
    this.isClosed = true;
    await this.reads;
  }

  private checked(bytes: Uint8Array, bytesRead: number): Uint8Array {
    const { size, mtimeMs } = orUnreadable(() => fstatSync(this.descriptor));
    if (bytesRead < bytes.length || size !== this.size || mtimeMs !== this.modified) {
      throw new InputError(CHANGED_WHILE_READING);
    }
    return bytes;
  }
}

export async function withFileSource<T>(
  path: string | Buffer,
  use: (source: ByteSource) => Promise<T>,
): Promise<T> {
  // Without O_NONBLOCK, opening a named pipe waits for a writer.
  const descriptor = orUnreadable(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  let file: OpenFile | undefined;
  try {
    return await use((file = new OpenFile(descriptor)));
  } finally {
    await file?.stopReading();
    closeSync(descriptor);
  }
}

export interface DiskFile {
  /** In bytes, as a name need not be valid UTF-8. */
  location: Buffer;
  /** If set, the file must not be opened, and this says why. */
  refusal?: string;
  /** For the standard input, which is read into memory. */
  bytes?: Uint8Array;
}

const LINK_UPWARDS =
  'This link leads to a folder above the one that you chose, so Bytelens did not follow it.';

/** Latin-1 has one character for each byte, so paths can be joined and compared without loss. */
const LOSSLESS = 'latin1';
const isWithin = (path: string, folder: string): boolean =>
  join(path, sep).startsWith(join(folder, sep));

/** Node replaces an argument's invalid UTF-8 with U+FFFD, so this finds the real names on disk. */
async function locationsOf(path: string): Promise<Buffer[]> {
  const asGiven = [Buffer.from(path)];
  if (!path.includes('\ufffd')) return asGiven;
  const found: Buffer[] = [];
  for (const folder of await locationsOf(dirname(path))) {
    const names = await readdir(folder, 'buffer').catch(() => []);
    for (const name of names.filter((name) => String(name) === basename(path))) {
      found.push(Buffer.from(join(folder.toString(LOSSLESS), name.toString(LOSSLESS)), LOSSLESS));
    }
  }
  return found.length > 0 ? found.sort(Buffer.compare) : asGiven;
}

/**
 * The files in and below `path`, by name. Links are followed, and each folder is listed once.
 * A path that cannot be listed is yielded too, so that opening it reports the cause.
 */
export async function* walkDisk(path: string): AsyncGenerator<DiskFile> {
  for (const root of await locationsOf(path)) yield* walkFrom(root);
}

async function* walkFrom(root: Buffer): AsyncGenerator<DiskFile> {
  const realRoot = await realpath(root, LOSSLESS).catch(() => '');
  const listed = new Set<string>();
  const pending = [{ path: root.toString(LOSSLESS), real: realRoot, isLink: false, isFile: false }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const location = Buffer.from(next.path, LOSSLESS);
    const options = { withFileTypes: true, encoding: LOSSLESS } as const;
    const children = next.isFile ? null : await readdir(location, options).catch(() => null);
    if (!children) {
      yield { location };
      continue;
    }
    const real = next.isLink ? await realpath(location, LOSSLESS) : next.real;
    // A link's target inside the root is scanned under its own name instead.
    if (listed.has(real) || (next.isLink && isWithin(real, realRoot))) continue;
    if (next.isLink && isWithin(realRoot, real)) {
      yield { location, refusal: LINK_UPWARDS };
      continue;
    }
    listed.add(real);
    for (const child of children.sort((a, b) => (a.name < b.name ? 1 : -1))) {
      const [isLink, isFile] = [child.isSymbolicLink(), child.isFile()];
      pending.push({
        path: join(next.path, child.name),
        real: join(real, child.name),
        isLink,
        isFile,
      });
    }
  }
}

/** The paths of the files in and below `paths`. `walkEntries` also opens names that are not UTF-8. */
export async function* walkFiles(paths: string[]): AsyncGenerator<string> {
  for (const path of paths) for await (const { location } of walkDisk(path)) yield String(location);
}
