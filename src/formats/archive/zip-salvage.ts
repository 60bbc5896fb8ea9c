// Finds a zip's members by their own headers, where its directory is lost or leaves them out.
import {
  endOf,
  memorySource,
  sliceOf,
  type ByteRange,
  type ByteSource,
} from '../../bytes/byte-source.ts';
import { asText, magic, viewOf } from '../../bytes/bytes.ts';
import { MAX_TABLE_BYTES, utf8 } from '../../bytes/reader.ts';
import {
  END_RECORD,
  END_RECORD_BYTES,
  findZipEnd,
  LOCAL_HEADER_BYTES,
  localExtraAt,
  OVERFLOW,
  zip64Values,
} from '../../bytes/zip-directory.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import { joinedSource } from './joined-source.ts';
import type { Member } from './seven-zip/listing.ts';

const DESCRIPTOR = 'PK\x07\x08';
const DESCRIPTOR_BYTES = 16;
const DIRECTORY_ENTRY = magic('PK\x01\x02');
const SPACE = 0x20;

/** The flag for sizes that follow the data. */
const HAS_DESCRIPTOR = 8;
/** Ordinary extra fields, with times and owners, are too short to hide a member in. */
const USUAL_EXTRA_BYTES = 64;
const MAX_SALVAGED_MEMBERS = 50_000;

/** The volume's number in a zip's closing record: 0 unless it is split, and null with no record. */
export async function lastVolumeOfZip(source: ByteSource): Promise<number | null> {
  return (await findZipEnd(source))?.volume ?? null;
}

/** The name in the member's header at that offset, with a character for each byte. */
export async function localNameAt(source: ByteSource, offset: number): Promise<string> {
  const start = offset + LOCAL_HEADER_BYTES;
  const end = (await localExtraAt(source, offset))?.offset ?? start;
  return asText(await source.read(start, end - start));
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
    const extra = await localExtraAt(source, start);
    if (extra && extra.size > USUAL_EXTRA_BYTES) yield extra;
    reached = Math.max(reached, extra ? endOf(extra) + (packedSize ?? 0) : start);
  }
  if (endOf(zip) > reached) yield { offset: reached, size: endOf(zip) - reached };
}

/** Where the descriptor lies that states its own distance from `dataStart`. */
async function findDescriptor(source: ByteSource, dataStart: number): Promise<number> {
  let step = 4 * KIB;
  for (let start = dataStart; start < source.size; start += step, step = Math.min(2 * step, MIB)) {
    const chunk = await source.read(start, step + DESCRIPTOR_BYTES);
    const text = asText(chunk);
    for (
      let at = -1;
      (at = text.indexOf(DESCRIPTOR, at + 1)) >= 0 && at + DESCRIPTOR_BYTES <= chunk.length;
    ) {
      if (viewOf(chunk).getUint32(at + 8, true) === start + at - dataStart) return start + at;
    }
  }
  return Infinity;
}

/** Where the member ends. Its checksum and sizes are written into `header` if they follow its data. */
async function measure(source: ByteSource, header: Uint8Array, dataStart: number): Promise<number> {
  const view = viewOf(header);
  const wideSize =
    zip64Values(header.subarray(header.length - view.getUint16(28, true)))?.[1] ?? null;
  const size = view.getUint32(18, true);
  if (!(view.getUint16(6, true) & HAS_DESCRIPTOR)) {
    return dataStart + (size === OVERFLOW ? (wideSize ?? size) : size);
  }
  const at = await findDescriptor(source, dataStart);
  if (at === Infinity) return at;
  const descriptor = await source.read(at, DESCRIPTOR_BYTES + (wideSize === null ? 0 : 8));
  header.set(descriptor.subarray(4, 12), 14);
  header.set(descriptor.subarray(wideSize === null ? 12 : 16).subarray(0, 4), 22);
  return at + descriptor.length;
}

/** A directory entry repeats the member's own header, with a few more fields around it. */
function directoryEntry(header: Uint8Array, offset: number): Uint8Array {
  const entry = new Uint8Array(header.length + 16);
  entry.set(DIRECTORY_ENTRY);
  entry.set(header.subarray(4, LOCAL_HEADER_BYTES), 6);
  viewOf(entry).setUint32(42, offset, true);
  entry.set(header.subarray(LOCAL_HEADER_BYTES), 46);
  return entry;
}

function endRecord(count: number, directory: ByteRange): Uint8Array {
  const record = magic(END_RECORD.padEnd(END_RECORD_BYTES, '\0'));
  const view = viewOf(record);
  for (const at of [8, 10]) view.setUint16(at, count, true);
  view.setUint32(12, directory.size, true);
  view.setUint32(16, directory.offset, true);
  return record;
}

export interface Salvage {
  /** The whole members, with a directory made for them. */
  zip: ByteSource;
  /** The bytes that they take up. */
  size: number;
  /** The name of a member that runs past the end. */
  cutShort: string | null;
}

/** Takes the members that follow one another from the start of `source`. */
export async function salvage(source: ByteSource): Promise<Salvage> {
  const [members, entries]: ByteSource[][] = [[], []];
  let [size, entryBytes, cutShort] = [0, 0, null as string | null];
  while (entries.length < MAX_SALVAGED_MEMBERS && entryBytes < MAX_TABLE_BYTES) {
    const extra = await localExtraAt(source, size);
    if (!extra) break;
    const dataStart = endOf(extra);
    const header = new Uint8Array(await source.read(size, dataStart - size));
    const name = header.subarray(LOCAL_HEADER_BYTES, extra.offset - size);
    const end = dataStart > source.size ? Infinity : await measure(source, header, dataStart);
    if (end > source.size) cutShort = utf8.decode(name);
    if (end > Math.min(source.size, OVERFLOW)) break;
    // With a space for its last slash, a "folder" with content is unpacked as the file that it is.
    if (/[/\\]$/.test(asText(name)) && viewOf(header).getUint32(22, true) > 0) name.fill(SPACE, -1);
    members.push(
      memorySource(header),
      sliceOf(source, { offset: dataStart, size: end - dataStart }),
    );
    entries.push(memorySource(directoryEntry(header, size)));
    entryBytes += entries.at(-1)!.size;
    size = end;
  }
  const closing = memorySource(endRecord(entries.length, { offset: size, size: entryBytes }));
  return { zip: joinedSource([...members, ...entries, closing]), size, cutShort };
}
