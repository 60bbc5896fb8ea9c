// Finds a zip's members by their own headers, where its directory is lost or leaves them out.
import {
  endOf,
  memorySource,
  sliceOf,
  type ByteRange,
  type ByteSource,
} from '../../bytes/byte-source.ts';
import { asText, magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import { utf8 } from '../../bytes/reader.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import { joinedSource } from './joined-source.ts';
import type { Member } from './seven-zip/listing.ts';

const LOCAL_HEADER = magic('PK\x03\x04');
const LOCAL_HEADER_BYTES = 30;
const DESCRIPTOR = 'PK\x07\x08';
const END_RECORD = 'PK\x05\x06';
const END_RECORD_BYTES = 22;
const MAX_COMMENT_BYTES = 64 * KIB;
/** The flag for sizes that follow the data. */
const HAS_DESCRIPTOR = 8;
const ZIP64_SIZE = 0xffffffff;
const ZIP64_FIELD = 1;
/** Ordinary extra fields, with times and owners, are too short to hide a member in. */
const USUAL_EXTRA_BYTES = 64;
const MAX_SALVAGED_MEMBERS = 50_000;

interface LocalHeader {
  view: DataView;
  extra: ByteRange;
}

export async function endsLikeZip(source: ByteSource): Promise<boolean> {
  const length = Math.min(source.size, MAX_COMMENT_BYTES + END_RECORD_BYTES);
  const tail = asText(await source.read(source.size - length, length));
  const at = tail.lastIndexOf(END_RECORD);
  return at >= 0 && at + END_RECORD_BYTES <= length;
}

export async function localHeaderAt(
  source: ByteSource,
  offset: number,
): Promise<LocalHeader | null> {
  const bytes = await source.read(offset, LOCAL_HEADER_BYTES);
  if (bytes.length < LOCAL_HEADER_BYTES || !startsWith(bytes, LOCAL_HEADER)) return null;
  const view = viewOf(bytes);
  const nameEnd = offset + LOCAL_HEADER_BYTES + view.getUint16(26, true);
  return { view, extra: { offset: nameEnd, size: view.getUint16(28, true) } };
}

/** The parts of `zip` that are no listed member's data. `base` is what their offsets count from. */
export async function* unlistedRanges(
  source: ByteSource,
  zip: ByteRange,
  base: number,
  members: Member[],
): AsyncGenerator<ByteRange> {
  let reached = zip.offset;
  // Some unpackers write out a "folder" that has content. 7-Zip does not, so it counts as unlisted.
  const unpacked = members.filter(({ isFolder, size }) => !(isFolder && size));
  for (const { offset, packedSize } of unpacked.sort((a, b) => a.offset - b.offset)) {
    const start = base + offset;
    if (start - reached > LOCAL_HEADER_BYTES) yield { offset: reached, size: start - reached };
    const header = await localHeaderAt(source, start);
    if (header && header.extra.size > USUAL_EXTRA_BYTES) yield header.extra;
    reached = Math.max(reached, header ? endOf(header.extra) + (packedSize ?? 0) : start);
  }
  if (endOf(zip) > reached) yield { offset: reached, size: endOf(zip) - reached };
}

/** The end of the descriptor that states its own distance from `dataStart`. */
async function descriptorEnd(
  source: ByteSource,
  dataStart: number,
  bytes: number,
): Promise<number> {
  for (
    let start = dataStart, step = 4 * KIB;
    start < source.size;
    start += step, step = Math.min(2 * step, MIB)
  ) {
    const chunk = await source.read(start, step + bytes);
    const text = asText(chunk);
    for (let at = -1; (at = text.indexOf(DESCRIPTOR, at + 1)) >= 0 && at + bytes <= chunk.length;) {
      if (viewOf(chunk).getUint32(at + 8, true) === start + at - dataStart)
        return start + at + bytes;
    }
  }
  return Infinity;
}

async function memberEnd(source: ByteSource, { view, extra }: LocalHeader): Promise<number> {
  const fields = viewOf(await source.read(extra.offset, extra.size));
  let at = 0;
  while (at + 4 <= fields.byteLength && fields.getUint16(at, true) !== ZIP64_FIELD) {
    at += 4 + fields.getUint16(at + 2, true);
  }
  const isZip64 = at + 20 <= fields.byteLength;
  if (view.getUint16(6, true) & HAS_DESCRIPTOR)
    return descriptorEnd(source, endOf(extra), isZip64 ? 24 : 16);
  const size = view.getUint32(18, true);
  return (
    endOf(extra) +
    (size === ZIP64_SIZE && isZip64 ? Number(fields.getBigUint64(at + 12, true)) : size)
  );
}

export interface Salvage {
  /** The whole members, closed with an empty directory so that 7-Zip reads them one by one. */
  zip: ByteSource;
  /** The bytes that they take up. */
  size: number;
  /** The name of a member that runs past the end. */
  cutShort: string | null;
}

/** Takes the members that follow one another from the start of `source`. */
export async function salvage(source: ByteSource): Promise<Salvage> {
  const pieces: ByteSource[] = [];
  let [size, copied, cutShort] = [0, 0, null as string | null];
  for (let count = 0; count < MAX_SALVAGED_MEMBERS; count++) {
    const header = await localHeaderAt(source, size);
    if (!header) break;
    const nameStart = size + LOCAL_HEADER_BYTES;
    const name = utf8.decode(await source.read(nameStart, header.extra.offset - nameStart));
    const end = await memberEnd(source, header);
    if (end > source.size) {
      cutShort = name;
      break;
    }
    if (/[/\\]$/.test(name) && end - endOf(header.extra) > LOCAL_HEADER_BYTES) {
      // With a space for its last slash, a "folder" with content is unpacked as the file that it is.
      const before = { offset: copied, size: header.extra.offset - 1 - copied };
      pieces.push(sliceOf(source, before), memorySource(magic(' ')));
      copied = header.extra.offset;
    }
    size = end;
  }
  const rest = sliceOf(source, { offset: copied, size: size - copied });
  const closing = memorySource(magic(END_RECORD.padEnd(END_RECORD_BYTES, '\0')));
  return { zip: joinedSource([...pieces, rest, closing]), size, cutShort };
}
