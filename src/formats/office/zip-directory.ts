// The directory of a zip as Office writes it. Any other zip is left to the reader of archives.
import { inflateSync } from 'fflate';
import { sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { DamageError, MAX_NAME_BYTES, MAX_TABLE_BYTES, utf8 } from '../../bytes/reader.ts';
import { KIB } from '../../common/sizes.ts';
import { localExtraAt } from '../archive/zip-salvage.ts';
import { inflateSized } from '../bundles/inflate.ts';
import { Stop, type Survey } from '../document/survey.ts';
import type { Specimen } from '../format.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { MAX_APPENDED_BYTES } from './limits.ts';

const END_RECORD_BYTES = 22;
const MAX_COMMENT_BYTES = 64 * KIB;
/** By the name of its first part. */
const STARTS_LIKE_DOCUMENT = /^(?:\[Content_Types]|mimetype|(?:_rels|docProps|word|xl|ppt)\/)/;
const [SMALL_PART_BYTES, MAX_DEFLATE_RATIO] = [128 * KIB, 1032];
const FAULTY = 'has faulty packed data';
const DIRECTORY_ENTRY = 0x02014b50;
const [STORED, DEFLATED, ENCRYPTED, ZIP64] = [0, 8, 1, 0xffffffff];

export interface ZipPart {
  name: string;
  isStored: boolean;
  packedSize: number;
  size: number;
  /** Of its own header. */
  offset: number;
}

function readEntry(fields: Cursor): ZipPart | null {
  if (fields.left < 46 || fields.uint32() !== DIRECTORY_ENTRY) return null;
  fields.skip(4);
  const [flags, method] = [fields.uint16(), fields.uint16()];
  fields.skip(8);
  const [packedSize, size] = [fields.uint32(), fields.uint32()];
  const [nameLength, otherLength] = [fields.uint16(), fields.uint16() + fields.uint16()];
  fields.skip(8);
  const offset = fields.uint32();
  const name = utf8.decode(fields.upTo(nameLength)).replaceAll('\\', '/');
  fields.upTo(otherLength);
  const isUsual =
    [STORED, DEFLATED].includes(method) && ![packedSize, size, offset].includes(ZIP64);
  return isUsual && nameLength <= MAX_NAME_BYTES && !(flags & ENCRYPTED)
    ? { name, isStored: method === STORED, packedSize, size, offset }
    : null;
}

/** The last end record, within `reach` of the file's end, that directly follows its directory. */
async function findEnd(
  source: ByteSource,
  reach: number,
): Promise<(ByteRange & { count: number }) | null> {
  const start = Math.max(0, source.size - reach);
  const tail = await source.read(start, source.size - start);
  const text = asText(tail);
  for (let at = text.length - END_RECORD_BYTES + 1; at > 0;) {
    at = text.lastIndexOf('PK\x05\x06', at - 1);
    if (at < 0) break;
    const end = new Cursor(tail, at + 10);
    const [count, size, offset] = [end.uint16(), end.uint32(), end.uint32()];
    if (offset + size === start + at) return { count, size, offset };
  }
  return null;
}

/** In stored order. Null if the zip is damaged, locked or out of the ordinary. */
export async function readZipDirectory({ source, head }: Specimen): Promise<ZipPart[] | null> {
  const end =
    (await findEnd(source, END_RECORD_BYTES)) ??
    (await findEnd(source, MAX_COMMENT_BYTES + END_RECORD_BYTES)) ??
    (STARTS_LIKE_DOCUMENT.test(asText(head.subarray(30, 50)))
      ? await findEnd(source, MAX_APPENDED_BYTES)
      : null);
  if (!end || end.size > MAX_TABLE_BYTES) return null;
  const { count, offset, size } = end;
  const fields = new Cursor(await source.read(offset, size));
  const parts = Array.from({ length: count }, () => readEntry(fields));
  if (fields.left > 0 || !parts.every((part) => part !== null)) return null;
  return parts.sort((a, b) => a.offset - b.offset);
}

export async function packedRange(source: ByteSource, part: ZipPart): Promise<ByteRange> {
  const extra = await localExtraAt(source, part.offset);
  if (!extra) throw new DamageError('has no header');
  return { offset: extra.offset + extra.size, size: part.packedSize };
}

/** Several times as fast as in steps, but a part that lies about its size is not stopped early. */
function inflateAtOnce(packed: Uint8Array, size: number, survey: Survey): Uint8Array {
  survey.admit(size);
  try {
    const bytes = inflateSync(packed, { out: new Uint8Array(size + 1) });
    if (bytes.length === size) return bytes;
  } catch {
    // Reported below, like a wrong size.
  }
  survey.admit(MAX_DEFLATE_RATIO * packed.length);
  throw new DamageError(FAULTY);
}

export async function unpackPart(
  source: ByteSource,
  part: ZipPart,
  survey: Survey,
): Promise<Uint8Array> {
  const packed = sliceOf(source, await packedRange(source, part));
  // Parts may overlap, so even stored ones count against the budget.
  survey.admit(packed.size, Math.max(packed.size, part.size));
  if (!part.isStored && packed.size <= SMALL_PART_BYTES) {
    return inflateAtOnce(await packed.read(0, packed.size), part.size, survey);
  }
  const opened = part.isStored
    ? packed
    : await inflateSized(packed, 'bare', part.size, survey.budget);
  if (!('code' in opened)) return opened.read(0, opened.size);
  throw opened.code === 'damaged' ? new DamageError(FAULTY) : new Stop(opened);
}
