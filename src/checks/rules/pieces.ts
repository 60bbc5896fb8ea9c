// Cuts a file into the pieces that the rule packs scan, so that neither size nor padding hides a match.
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { KIB, MIB } from '../../common/sizes.ts';
import {
  MAX_SCANNED_BYTES,
  MIN_PADDING_BYTES,
  PIECE_BYTES,
  PIECE_OVERLAP_BYTES,
} from './limits.ts';

/** Most rules also test a file's headers, so every piece starts with them. */
const HEADER_BYTES = 64 * KIB;
/** A program's last section may itself end in zeros. */
const KEPT_PADDING_BYTES = 64 * KIB;

export interface Piece {
  bytes: Uint8Array;
  /** Where a range of the piece lies in the file. */
  locate<T extends ByteRange>(range: T): T;
}

/** Where the run of one repeated byte at the file's end starts. */
async function paddingStart(source: ByteSource): Promise<number> {
  const [filler] = await source.read(source.size - 1, 1);
  for (let end = source.size; end > 0; end -= MIB) {
    const start = Math.max(0, end - MIB);
    const block = await source.read(start, end - start);
    for (let at = block.length - 1; at >= 0; at--) if (block[at] !== filler) return start + at + 1;
  }
  return 0;
}

async function firstBytes(source: ByteSource, size: number): Promise<Piece> {
  return { bytes: await source.read(0, size), locate: (range) => range };
}

async function pieceAt(source: ByteSource, offset: number, end: number): Promise<Piece> {
  const size = Math.min(PIECE_BYTES, end - offset);
  const bytes = new Uint8Array(HEADER_BYTES + size);
  bytes.set(await source.read(0, HEADER_BYTES));
  bytes.set(await source.read(offset, size), HEADER_BYTES);
  const shift = offset - HEADER_BYTES;
  return {
    bytes,
    locate: (range) =>
      range.offset < HEADER_BYTES ? range : { ...range, offset: range.offset + shift },
  };
}

/**
 * The whole file, or overlapping pieces of one that is too large. Many rules give up above a few
 * megabytes, so a padded file is also scanned without its padding, and a program that is too large
 * also without what follows its last section, which ends at `programEnd`.
 */
export async function* piecesOf(source: ByteSource, programEnd?: number): AsyncGenerator<Piece> {
  const { size } = source;
  const padding = size > MIN_PADDING_BYTES ? size - (await paddingStart(source)) : 0;
  const end = padding >= MIN_PADDING_BYTES ? size - padding + KEPT_PADDING_BYTES : size;
  if (size <= MAX_SCANNED_BYTES) yield firstBytes(source, size);
  else if (programEnd && programEnd <= MAX_SCANNED_BYTES) yield firstBytes(source, programEnd);

  if (end > MAX_SCANNED_BYTES) {
    for (let at = HEADER_BYTES; at < end; at += PIECE_BYTES - PIECE_OVERLAP_BYTES) {
      yield pieceAt(source, at, end);
    }
  } else if (end < size) yield firstBytes(source, end);
}
