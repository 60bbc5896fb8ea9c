// Finds an MSIX package's signature, and rebuilds the zip directory as it was before signing.
// Zip libraries hide these bytes, and they are what was hashed.
import type { ByteRange, ByteSource } from '../bytes/byte-source.ts';
import { asText, viewOf } from '../bytes/bytes.ts';
import { DamageError } from '../bytes/reader.ts';
import { MAX_PACKAGE_DIRECTORY_BYTES } from './limits.ts';

const SIGNATURE_NAME = 'AppxSignature.p7x';
const END = { mark: 'PK\x05\x06', bytes: 22, mostComment: 0xffff };
const ZIP64_LOCATOR = { mark: 'PK\x06\x07', bytes: 20 };
const ZIP64_END_BYTES = 56;
const RECORD_BYTES = 46;
const ZIP64_EXTRA = 1;
/** A field that is too small for its value holds this, and a Zip64 field has the value. */
const OVERFLOW = { 2: 0xffff, 4: 0xffff_ffff };

export interface PackageLayout {
  /** Where the signature's member starts, which is where the package's own members end. */
  memberOffset: number;
  storedSize: number;
  isDeflated: boolean;
  directoryOffset: number;
  /** The directory and the records that close it. Null if the signature is not its last entry. */
  unsignedDirectory: Uint8Array[] | null;
}

/** Where the directory is, and where the two kinds of closing record are in the file. */
async function readEnds(source: ByteSource): Promise<ByteRange & { end: number; end64?: number }> {
  const start = Math.max(0, source.size - END.bytes - END.mostComment - ZIP64_LOCATOR.bytes);
  const tail = await source.read(start, source.size - start);
  const [text, view] = [asText(tail), viewOf(tail)];
  const at = text.lastIndexOf(END.mark);
  if (at < 0) throw new DamageError('has no zip directory');
  const end = start + at;
  if (!text.startsWith(ZIP64_LOCATOR.mark, at - ZIP64_LOCATOR.bytes)) {
    return { size: view.getUint32(at + 12, true), offset: view.getUint32(at + 16, true), end };
  }
  const end64 = end - ZIP64_LOCATOR.bytes - ZIP64_END_BYTES;
  const wide = (field: number): number => Number(view.getBigUint64(end64 - start + field, true));
  return { size: wide(40), offset: wide(48), end, end64 };
}

function signatureRecord(directory: Uint8Array): Uint8Array | null {
  const view = viewOf(directory);
  for (let at = 0; at < directory.length;) {
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    const record = directory.subarray(at, (at += RECORD_BYTES + name + extra + comment));
    if (asText(record.subarray(RECORD_BYTES, RECORD_BYTES + name)) === SIGNATURE_NAME)
      return record;
  }
  return null;
}

/** A record's full size, stored size and offset. Those that overflow follow in its Zip64 field. */
function extentOf(record: DataView): number[] {
  let at = RECORD_BYTES + SIGNATURE_NAME.length;
  while (at < record.byteLength && record.getUint16(at, true) !== ZIP64_EXTRA) {
    at += 4 + record.getUint16(at + 2, true);
  }
  at -= 4;
  return [24, 20, 42]
    .map((field) => record.getUint32(field, true))
    .map((value) => (value === OVERFLOW[4] ? Number(record.getBigUint64((at += 8), true)) : value));
}

function lower(view: DataView, at: number, width: 2 | 4 | 8, by: number): void {
  if (width === 8) return view.setBigUint64(at, view.getBigUint64(at, true) - BigInt(by), true);
  const value = width === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  if (value === OVERFLOW[width]) return;
  if (width === 2) view.setUint16(at, value - by, true);
  else view.setUint32(at, value - by, true);
}

/** Null if the package is not signed. A RangeError means that a record breaks off. */
export async function readPackageLayout(source: ByteSource): Promise<PackageLayout | null> {
  const { offset, size, end, end64 } = await readEnds(source);
  if (offset + size !== (end64 ?? end) || size > MAX_PACKAGE_DIRECTORY_BYTES) {
    throw new DamageError('has a misplaced or oversized zip directory');
  }
  const directory = await source.read(offset, size);
  const record = signatureRecord(directory);
  if (!record) return null;
  const [, storedSize, memberOffset] = extentOf(viewOf(record));
  const memberBytes = offset - memberOffset;

  const closing = Uint8Array.from(await source.read(offset + size, source.size - offset - size));
  const [view, at] = [viewOf(closing), end - offset - size];
  // Each closing record gives two counts of entries, then the directory's size and offset.
  const changes = [1, 1, record.length, memberBytes];
  changes.forEach((by, i) => lower(view, at + [8, 10, 12, 16][i], i < 2 ? 2 : 4, by));
  if (end64 !== undefined) {
    changes.forEach((by, i) => lower(view, 24 + 8 * i, 8, by));
    lower(view, ZIP64_END_BYTES + 8, 8, memberBytes + record.length);
  }
  const before = record.byteOffset - directory.byteOffset;
  return {
    memberOffset,
    storedSize,
    isDeflated: viewOf(record).getUint16(10, true) !== 0,
    directoryOffset: offset,
    unsignedDirectory:
      before + record.length === size ? [directory.subarray(0, before), closing] : null,
  };
}
