// The one reader of a zip's own records: its directory, with Zip64, and its members' headers.
// Zip libraries hide the offsets and raw names that hidden members and signatures are found by.
import type { ByteRange, ByteSource } from './byte-source.ts';
import { asText, magic, startsWith, viewOf } from './bytes.ts';
import { Cursor } from './cursor.ts';
import { DamageError } from './damage.ts';

export const LOCAL_HEADER = magic('PK\x03\x04');
export const LOCAL_HEADER_BYTES = 30;
export const END_RECORD = 'PK\x05\x06';
export const END_RECORD_BYTES = 22;
/** How far from a zip's end its end record may lie, behind which comes a comment. */
export const END_REACH = END_RECORD_BYTES + 0xffff;
export const ZIP64_END_BYTES = 56;
/** A field that is too small for its value holds this, and the Zip64 field has the value. */
export const OVERFLOW = 0xffff_ffff;
const ZIP64_LOCATOR = 'PK\x06\x07';
const ZIP64_LOCATOR_BYTES = 20;
const ZIP64_FIELD = 1;
const DIRECTORY_ENTRY = 0x02014b50;
/** Data that was appended to a zip may hold countless false ones. */
const MAX_END_RECORDS = 1024;

export interface ZipEnd {
  /** Where the end record lies, and the Zip64 one if there is one. */
  at: number;
  zip64At?: number;
  /** The number of this volume, which is 0 unless the zip is split. */
  volume: number;
  count: number;
  directory: ByteRange;
}

export interface ZipEntry {
  /** All of its bytes in the directory. */
  record: Uint8Array;
  rawName: Uint8Array;
  /** The system that it was made on, by the format's numbers. */
  system: number;
  flags: number;
  method: number;
  packedSize: number;
  size: number;
  /** Of its own header. */
  offset: number;
}

async function readEnd(source: ByteSource, at: number): Promise<ZipEnd> {
  const fields = new Cursor(await source.read(at, END_RECORD_BYTES), 4);
  const volume = fields.uint16();
  fields.skip(4);
  const zip64At = at - ZIP64_LOCATOR_BYTES - ZIP64_END_BYTES;
  const before = await source.read(Math.max(0, zip64At), ZIP64_END_BYTES + ZIP64_LOCATOR_BYTES);
  if (zip64At < 0 || !startsWith(before, magic(ZIP64_LOCATOR), ZIP64_END_BYTES)) {
    const [count, size, offset] = [fields.uint16(), fields.uint32(), fields.uint32()];
    return { at, volume, count, directory: { offset, size } };
  }
  const wide = new Cursor(before, 32);
  const [count, size, offset] = [wide.uint64(), wide.uint64(), wide.uint64()];
  return { at, zip64At, volume, count, directory: { offset, size } };
}

/** Whether the directory ends just where the records that close the zip start. */
export const followsDirectory = ({ at, zip64At = at, directory }: ZipEnd): boolean =>
  directory.offset + directory.size === zip64At;

/** The last end record within `reach` of the source's end that `accepts` takes. */
export async function findZipEnd(
  source: ByteSource,
  reach = END_REACH,
  accepts: (end: ZipEnd) => boolean = () => true,
): Promise<ZipEnd | null> {
  const start = Math.max(0, source.size - reach);
  const tail = asText(await source.read(start, source.size - start));
  for (
    let at = tail.length - END_RECORD_BYTES + 1, tries = 0;
    at > 0 && tries < MAX_END_RECORDS;
    tries++
  ) {
    at = tail.lastIndexOf(END_RECORD, at - 1);
    if (at < 0) break;
    const end = await readEnd(source, start + at);
    if (accepts(end)) return end;
  }
  return null;
}

/** The values in the Zip64 field among these extra fields, if there is one. */
export function zip64Values(extra: Uint8Array): number[] | null {
  for (const fields = new Cursor(extra); fields.left >= 4;) {
    const [id, data] = [fields.uint16(), new Cursor(fields.upTo(fields.uint16()))];
    if (id === ZIP64_FIELD) return Array.from({ length: data.left >> 3 }, () => data.uint64());
  }
  return null;
}

/** Throws a DamageError at an entry that is faulty or breaks off. */
export function* zipEntriesIn(directory: Uint8Array): Generator<ZipEntry> {
  for (const fields = new Cursor(directory); fields.left > 0;) {
    const start = fields.offset;
    if (fields.uint32() !== DIRECTORY_ENTRY) throw new DamageError('invalid');
    const system = (fields.uint32() >> 8) & 0xff;
    const [flags, method] = [fields.uint16(), fields.uint16()];
    fields.skip(8);
    const [shortPackedSize, shortSize] = [fields.uint32(), fields.uint32()];
    const lengths = [fields.uint16(), fields.uint16(), fields.uint16()];
    fields.skip(8);
    const shortOffset = fields.uint32();
    const [rawName, extra] = lengths.map((length) => fields.bytes(length));
    const wide = zip64Values(extra);
    const [size, packedSize, offset] = [shortSize, shortPackedSize, shortOffset].map((value) =>
      value === OVERFLOW ? (wide?.shift() ?? value) : value,
    );
    const record = directory.subarray(start, fields.offset);
    yield { record, rawName, system, flags, method, packedSize, size, offset };
  }
}

/** The extra field of the member's header at that offset, behind which its data starts. */
export async function localExtraAt(source: ByteSource, offset: number): Promise<ByteRange | null> {
  const bytes = await source.read(offset, LOCAL_HEADER_BYTES);
  if (bytes.length < LOCAL_HEADER_BYTES || !startsWith(bytes, LOCAL_HEADER)) return null;
  const view = viewOf(bytes);
  return {
    offset: offset + LOCAL_HEADER_BYTES + view.getUint16(26, true),
    size: view.getUint16(28, true),
  };
}
