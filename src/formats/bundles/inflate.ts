// Inflates a member of a bundle, and stops one that grows past its limit.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { inflateSource, type Wrapping } from '../../bytes/inflate.ts';
import { joinedSource } from '../archive/joined-source.ts';
import type { Gap } from '../finding.ts';
import type { Budget } from '../format.ts';

const FAULTY: Gap = { code: 'damaged', fault: 'bad-compression' };

/** `take` gets each piece, and returns a gap to stop. */
async function inflatePieces(
  packed: ByteSource,
  wrapping: Wrapping,
  budget: Budget,
  take: (piece: Uint8Array) => Gap | null,
): Promise<Gap | null> {
  // Members may overlap, and a long stream may give next to nothing.
  const end = budget.admitScan(packed.size) ?? (await inflateSource(packed, { wrapping }, take));
  return end === 'faulty' ? FAULTY : end;
}

export async function inflateSized(
  packed: ByteSource,
  wrapping: Wrapping,
  size: number,
  budget: Budget,
): Promise<ByteSource | Gap> {
  const refusal = budget.admit(size);
  if (refusal) return refusal;
  const bytes = new Uint8Array(size);
  let length = 0;
  const gap = await inflatePieces(packed, wrapping, budget, (piece) => {
    if (length + piece.length > size) return { code: 'damaged', fault: 'larger-than-claimed' };
    bytes.set(piece, length);
    length += piece.length;
    return null;
  });
  return gap ?? (length === size ? memorySource(bytes) : FAULTY);
}

/** For a zlib stream whose length is not stated. */
export async function inflateUnsized(
  packed: ByteSource,
  maxBytes: number,
  budget: Budget,
): Promise<ByteSource | Gap> {
  const pieces: ByteSource[] = [];
  let length = 0;
  const gap = await inflatePieces(packed, 'zlib', budget, (piece) => {
    pieces.push(memorySource(piece));
    length += piece.length;
    return length > maxBytes ? { code: 'oversized', maxBytes } : budget.admit(piece.length);
  });
  return gap ?? joinedSource(pieces);
}
