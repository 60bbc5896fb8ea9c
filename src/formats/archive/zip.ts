import {
  configure,
  ERR_ENCRYPTED,
  ERR_INVALID_PASSWORD,
  Reader,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/index-native.js';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { InputError, messageOf } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { Gap } from '../../verdict/finding.ts';
import type { Context, Part } from '../format.ts';
import { MAX_MEMBER_BYTES, NEEDS_PASSWORD, ZipBudget } from './limits.ts';

// This already runs in a worker, or on the command line.
configure({ useWebWorkers: false });

/** By convention, malware samples travel in archives with this password. */
const CUSTOMARY_PASSWORD = 'infected';

class SourceReader extends Reader<ByteSource> {
  constructor(private readonly source: ByteSource) {
    super(source);
    this.size = source.size;
  }

  /** Copied, because the library assumes that each array owns its buffer. */
  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return new Uint8Array(await this.source.read(offset, length));
  }
}

/** Unpacks into a buffer of the declared size, so a member that lies about it stops at once. */
async function unpackWith(member: FileEntry, password?: string): Promise<Uint8Array> {
  const bytes = new Uint8Array(member.uncompressedSize);
  let length = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      if (length + chunk.length > bytes.length) throw new Error('it is larger than it claims');
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  await member.getData(sink, { password, checkCrc32: true });
  return bytes;
}

async function unpack(member: FileEntry, password?: string): Promise<Uint8Array> {
  if (member.uncompressedSize > MAX_MEMBER_BYTES) {
    throw new InputError(
      `It is over ${formatSize(MAX_MEMBER_BYTES)}, the limit inside an archive. Unpack it and check it on its own.`,
    );
  }
  const passwords = member.encrypted
    ? [CUSTOMARY_PASSWORD, password || CUSTOMARY_PASSWORD]
    : [undefined];
  let cause = '';
  // A wrong ZipCrypto password passes its check once in 256 times, so any failure moves on.
  for (const attempt of new Set(passwords)) {
    try {
      return await unpackWith(member, attempt);
    } catch (error) {
      if (error instanceof InputError) throw error;
      cause = messageOf(error);
    }
  }
  const locked = [ERR_ENCRYPTED, ERR_INVALID_PASSWORD].includes(cause);
  throw new InputError(locked ? NEEDS_PASSWORD : `It could not be unpacked: ${cause}.`);
}

export interface ZipOptions {
  password?: string;
  /** Shared by archives inside one another. */
  budget?: ZipBudget;
}

/** The files in a zip, each unpacked in memory when opened. They need `source` to stay open. */
export async function zipEntries(
  source: ByteSource,
  { password, budget = new ZipBudget(source.size) }: ZipOptions = {},
): Promise<Entry[]> {
  const entries: Entry[] = [];
  // Nothing is written to disk, so a name such as ../x does no harm and the file is still checked.
  const reader = new ZipReader(new SourceReader(source), { filenameValidation: 'tolerant' });
  try {
    for await (const member of reader.getEntriesGenerator()) {
      const size = member.uncompressedSize;
      budget.spend(size > MAX_MEMBER_BYTES ? 0 : size);
      // Some unpackers write out a "folder" that has content, so it must not hide from the check.
      if (member.directory && size === 0) continue;
      entries.push({
        path: member.filename.replaceAll('\\', '/'),
        size,
        open: async (use) => use(memorySource(await unpack(member as FileEntry, password))),
      });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The archive is damaged or cut short: ${messageOf(error)}.`);
  }
  return entries;
}

export async function* zipMembers(
  source: ByteSource,
  { budget, passwords }: Context,
): AsyncGenerator<Part> {
  const reader = new ZipReader(new SourceReader(source), { filenameValidation: 'tolerant' });
  const open = async (member: FileEntry): Promise<ByteSource | Gap> => {
    const refusal = budget.admit(member.uncompressedSize);
    if (refusal) return refusal;
    for (const password of passwords.length > 0 ? passwords : ['']) {
      try {
        return memorySource(await unpack(member, password));
      } catch (error) {
        if (!member.encrypted) return { code: 'damaged', cause: messageOf(error) };
      }
    }
    return { code: 'locked' };
  };
  try {
    for await (const member of reader.getEntriesGenerator()) {
      const size = member.uncompressedSize;
      if (member.directory && size === 0) continue;
      const name = member.filename.replaceAll('\\', '/');
      yield { name, size, open: () => open(member as FileEntry) };
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    yield { code: 'damaged', cause: messageOf(error), failed: true };
  }
}
