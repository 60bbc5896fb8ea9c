// Opens the members of a zipped data set in any order, as the Lab needs and 7-Zip cannot.
// zip.js reads these, as such sets are often encrypted. The scan of an archive never comes this way.
import {
  configure,
  ERR_INVALID_PASSWORD,
  Reader,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/index-native.js';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { InputError, messageOf } from '../../common/errors.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';
import { MAX_MEMBER_BYTES } from './limits.ts';
import { CUSTOMARY_PASSWORD } from './passwords.ts';

// This already runs in a worker, or on the command line.
configure({ useWebWorkers: false });

const MAX_MEMBERS = 50_000;
const MAX_EXPANSION = 100;
const ALWAYS_ALLOWED_BYTES = 256 * MIB;
const MAX_TOTAL_BYTES = 8192 * MIB;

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
async function unpack(member: FileEntry): Promise<Uint8Array> {
  if (member.uncompressedSize > MAX_MEMBER_BYTES) {
    throw new InputError(
      `It is over ${formatSize(MAX_MEMBER_BYTES)}, the limit inside an archive.`,
    );
  }
  const bytes = new Uint8Array(member.uncompressedSize);
  let length = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      if (length + chunk.length > bytes.length) throw new Error('it is larger than it claims');
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  await member.getData(sink, { password: CUSTOMARY_PASSWORD, checkCrc32: true }).catch((error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(
      messageOf(error) === ERR_INVALID_PASSWORD
        ? `It is encrypted, and its password is not "${CUSTOMARY_PASSWORD}".`
        : `It could not be unpacked: ${messageOf(error)}.`,
    );
  });
  return bytes;
}

function refuseBomb(excess: string): never {
  throw new InputError(`It ${excess}, as a zip bomb would. It was not unpacked.`);
}

/** The files in a zip, each unpacked in memory when opened. They need `source` to stay open. */
export async function zipEntries(source: ByteSource): Promise<Entry[]> {
  const expanded = Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * source.size);
  const maxBytes = Math.min(MAX_TOTAL_BYTES, expanded);
  const entries: Entry[] = [];
  let [members, bytes] = [0, 0];
  // Nothing is written to disk, so a name such as ../x does no harm.
  const reader = new ZipReader(new SourceReader(source), { filenameValidation: 'tolerant' });
  try {
    for await (const member of reader.getEntriesGenerator()) {
      const size = member.uncompressedSize;
      bytes += size > MAX_MEMBER_BYTES ? 0 : size;
      if (++members > MAX_MEMBERS) refuseBomb(`holds more than ${formatCount(MAX_MEMBERS)} files`);
      if (bytes > maxBytes) refuseBomb(`expands to more than ${formatSize(maxBytes)}`);
      if (member.directory && size === 0) continue;
      entries.push({
        path: member.filename.replaceAll('\\', '/'),
        size,
        open: async (use) => use(memorySource(await unpack(member as FileEntry))),
      });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The archive is damaged or cut short: ${messageOf(error)}.`);
  }
  return entries;
}
