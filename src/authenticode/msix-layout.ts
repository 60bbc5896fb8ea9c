// Finds an MSIX package's signature, and rebuilds the zip directory as it was before signing.
import type { ByteSource } from '../bytes/byte-source.ts';
import { asText, viewOf } from '../bytes/bytes.ts';
import { DamageError } from '../bytes/damage.ts';
import {
  findZipEnd,
  followsDirectory,
  OVERFLOW,
  ZIP64_END_BYTES,
  zipEntriesIn,
} from '../bytes/zip-directory.ts';
import { MAX_PACKAGE_DIRECTORY_BYTES } from './limits.ts';

const SIGNATURE_NAME = 'AppxSignature.p7x';

export interface PackageLayout {
  /** Where the signature's member starts, which is where the package's own members end. */
  memberOffset: number;
  storedSize: number;
  isDeflated: boolean;
  directoryOffset: number;
  /** The directory and the records that close it. Null if the signature is not its last entry. */
  unsignedDirectory: Uint8Array[] | null;
}

/** Lowers a field in place. One that only points to its Zip64 form stays as it is. */
function subtractAt(view: DataView, at: number, width: 2 | 4 | 8, by: number): void {
  if (width === 8) return view.setBigUint64(at, view.getBigUint64(at, true) - BigInt(by), true);
  const value = width === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  if (value === (width === 2 ? 0xffff : OVERFLOW)) return;
  if (width === 2) view.setUint16(at, value - by, true);
  else view.setUint32(at, value - by, true);
}

/** Null if the package is not signed. A RangeError means that a record breaks off. */
export async function readPackageLayout(source: ByteSource): Promise<PackageLayout | null> {
  const zipEnd = await findZipEnd(source);
  if (!zipEnd || !followsDirectory(zipEnd) || zipEnd.directory.size > MAX_PACKAGE_DIRECTORY_BYTES) {
    throw new DamageError('invalid');
  }
  const [{ offset, size }, { at: end, zip64At: end64 }] = [zipEnd.directory, zipEnd];
  const directory = await source.read(offset, size);
  const entry = [...zipEntriesIn(directory)].find(
    ({ rawName }) => asText(rawName) === SIGNATURE_NAME,
  );
  if (!entry) return null;
  const { record, method, packedSize: storedSize, offset: memberOffset } = entry;
  const memberBytes = offset - memberOffset;

  const closing = Uint8Array.from(await source.read(offset + size, source.size - offset - size));
  const [view, at] = [viewOf(closing), end - offset - size];
  // Each closing record gives two counts of entries, then the directory's size and offset.
  const changes = [1, 1, record.length, memberBytes];
  changes.forEach((by, i) => subtractAt(view, at + [8, 10, 12, 16][i], i < 2 ? 2 : 4, by));
  if (end64 !== undefined) {
    changes.forEach((by, i) => subtractAt(view, 24 + 8 * i, 8, by));
    subtractAt(view, ZIP64_END_BYTES + 8, 8, memberBytes + record.length);
  }
  const before = record.byteOffset - directory.byteOffset;
  return {
    memberOffset,
    storedSize,
    isDeflated: method !== 0,
    directoryOffset: offset,
    unsignedDirectory:
      before + record.length === size ? [directory.subarray(0, before), closing] : null,
  };
}
