// The parts of a zip as Office writes it. Any other zip is left to the reader of archives.
import { sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { inflateAtOnce, MAX_DEFLATE_RATIO } from '../../bytes/inflate.ts';
import { MAX_NAME_BYTES, MAX_TABLE_BYTES, utf8 } from '../../bytes/reader.ts';
import {
  END_REACH,
  END_RECORD_BYTES,
  findZipEnd,
  followsDirectory,
  localExtraAt,
  zipEntriesIn,
  type ZipEntry,
} from '../../bytes/zip-directory.ts';
import { KIB } from '../../common/sizes.ts';
import { inflateSized } from '../bundles/inflate.ts';
import { Stop, type DocumentSurvey } from '../document/survey.ts';
import type { InputFile } from '../format.ts';
import { MAX_APPENDED_BYTES } from './limits.ts';

/** By the name of its first part. */
const STARTS_LIKE_DOCUMENT = /^(?:\[Content_Types]|mimetype|(?:_rels|docProps|word|xl|ppt)\/)/;
const SMALL_PART_BYTES = 128 * KIB;
const [STORED, DEFLATED, ENCRYPTED] = [0, 8, 1];

export interface ZipPart {
  name: string;
  isStored: boolean;
  packedSize: number;
  size: number;
  /** Of its own header. */
  offset: number;
}

const isUsual = ({ method, flags, rawName }: ZipEntry): boolean =>
  [STORED, DEFLATED].includes(method) && rawName.length <= MAX_NAME_BYTES && !(flags & ENCRYPTED);

function partOf({ rawName, method, packedSize, size, offset }: ZipEntry): ZipPart {
  const name = utf8.decode(rawName).replaceAll('\\', '/');
  return { name, isStored: method === STORED, packedSize, size, offset };
}

/** In stored order. Null if the zip is damaged, locked or out of the ordinary. */
export async function readZipDirectory({ source, head }: InputFile): Promise<ZipPart[] | null> {
  const endWithin = (reach: number): ReturnType<typeof findZipEnd> =>
    findZipEnd(source, reach, followsDirectory);
  const end =
    (await endWithin(END_RECORD_BYTES)) ??
    (await endWithin(END_REACH)) ??
    (STARTS_LIKE_DOCUMENT.test(asText(head.subarray(30, 50)))
      ? await endWithin(MAX_APPENDED_BYTES)
      : null);
  if (!end || end.directory.size > MAX_TABLE_BYTES) return null;
  try {
    const entries = [...zipEntriesIn(await source.read(end.directory.offset, end.directory.size))];
    if (entries.length !== end.count || !entries.every(isUsual)) return null;
    return entries.map(partOf).sort((a, b) => a.offset - b.offset);
  } catch (error) {
    if (error instanceof DamageError) return null;
    throw error;
  }
}

export async function packedRange(source: ByteSource, part: ZipPart): Promise<ByteRange> {
  const extra = await localExtraAt(source, part.offset);
  if (!extra) throw new DamageError('bad-header');
  return { offset: extra.offset + extra.size, size: part.packedSize };
}

/** A part that lies about its size is not stopped early, so it pays for the most it could give. */
function inflateSmallPart(packed: Uint8Array, size: number, survey: DocumentSurvey): Uint8Array {
  survey.admit(size);
  const bytes = inflateAtOnce(packed, size + 1);
  if (bytes?.length === size) return bytes;
  survey.admit(MAX_DEFLATE_RATIO * packed.length);
  throw new DamageError('bad-compression');
}

export async function unpackPart(
  source: ByteSource,
  part: ZipPart,
  survey: DocumentSurvey,
): Promise<Uint8Array> {
  const packed = sliceOf(source, await packedRange(source, part));
  // Parts may overlap, so even stored ones count against the budget.
  survey.admit(packed.size, Math.max(packed.size, part.size));
  if (!part.isStored && packed.size <= SMALL_PART_BYTES) {
    return inflateSmallPart(await packed.read(0, packed.size), part.size, survey);
  }
  const opened = part.isStored
    ? packed
    : await inflateSized(packed, 'bare', part.size, survey.budget);
  if (!('code' in opened)) return opened.read(0, opened.size);
  throw opened.code === 'damaged' ? new DamageError('bad-compression') : new Stop(opened);
}
