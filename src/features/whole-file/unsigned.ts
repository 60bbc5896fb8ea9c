// What signing adds to a PE, so that its features can also be had as they were before.
import { optionalHeaderOffset } from '../../formats/pe/headers.ts';
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { BLOCK_BYTES } from './byte-histograms.ts';
import { countContent } from './content.ts';
import { partOf, START } from './layout.ts';
import { CERTIFICATE_DIRECTORY, directoriesOffset, type PefileReading } from './pefile/read.ts';
import { headerFeature } from './table-features.ts';

const CHECKSUM_FIELD = 64;
/** Signing pads the file to a multiple of this. */
const ALIGNMENT_BYTES = 8;

export function hasSigningMarks({ image, directories }: PefileReading): boolean {
  const { address = 0, size = 0 } = directories[CERTIFICATE_DIRECTORY] ?? {};
  return image.headers.optional.CheckSum !== 0 || address !== 0 || size !== 0;
}

/** The certificate table with its padding, unless it claims bytes of the program itself. */
export function signatureRange({ image, overlayStart }: PefileReading): ByteRange | null {
  const { address = 0, size = 0 } = image.headers.directories.certificate ?? {};
  if (size === 0 || address < overlayStart || address >= image.size) return null;
  const offset = address - overlayStart < ALIGNMENT_BYTES ? overlayStart : address;
  return { offset, size: Math.min(image.size, address + size) - offset };
}

/** How the content's counts change when the checksum and the table's address are zeroed. */
export async function headerChange(
  source: ByteSource,
  reading: PefileReading,
): Promise<Float64Array> {
  const { headers } = reading.image;
  const checksum = optionalHeaderOffset(headers.dos) + CHECKSUM_FIELD;
  const entry = directoriesOffset(headers) + 8 * CERTIFICATE_DIRECTORY;
  // Every window that holds either field, and so every count that they can change.
  const start = Math.max(0, Math.floor(checksum / BLOCK_BYTES) - 1) * BLOCK_BYTES;
  const end = Math.min(
    (Math.ceil((entry + 8) / BLOCK_BYTES) + 1) * BLOCK_BYTES,
    signatureRange(reading)?.offset ?? Infinity,
  );
  const before = await source.read(start, Math.max(0, end - start));
  const after = Uint8Array.from(before).fill(0, checksum - start, checksum - start + 4);
  if (reading.directories.length > CERTIFICATE_DIRECTORY)
    after.fill(0, entry - start, entry - start + 8);
  const removed = countContent(before);
  return countContent(after).map((count, i) => count - removed[i]);
}

export function clearSigningFeatures(vector: Float64Array): void {
  const entry = START.directories + 2 * CERTIFICATE_DIRECTORY;
  vector.fill(0, entry, entry + 2);
  vector[headerFeature('CheckSum')] = 0;
  partOf(vector, 'signature').fill(0);
}
