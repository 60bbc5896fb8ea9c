// Inflates a stream whose length is not known, as tolerantly as the programs that show documents.
import { concatBytes } from '@noble/hashes/utils.js';
import { Inflate } from 'fflate';
import { DamageError } from '../../bytes/reader.ts';
import { KIB } from '../../common/sizes.ts';
import type { Survey } from './survey.ts';

/** Deflate expands a thousandfold at most, so each step stays small. */
const STEP_BYTES = 32 * KIB;
const ZLIB_HEADER_BYTES = 2;

/** The checksum and the stream's end may be missing. */
export function inflateZlib(packed: Uint8Array, survey: Survey): Uint8Array {
  const pieces: Uint8Array[] = [];
  const inflater = new Inflate((piece) => void pieces.push(piece));
  for (let [at, length] = [ZLIB_HEADER_BYTES, 0]; at < packed.length; at += STEP_BYTES) {
    const before = pieces.length;
    try {
      inflater.push(packed.subarray(at, at + STEP_BYTES));
    } catch {
      throw new DamageError('has faulty packed data');
    }
    const added = pieces.slice(before).reduce((sum, piece) => sum + piece.length, 0);
    survey.admit(added, (length += added));
    if (added === 0 && at + 2 * STEP_BYTES < packed.length) {
      throw new DamageError('has other data in its packed data');
    }
  }
  return concatBytes(...pieces);
}

/** What the first few bytes of a stream give. Nothing if they are faulty. */
export function inflateStart(packed: Uint8Array): Uint8Array {
  let start: Uint8Array = new Uint8Array();
  try {
    new Inflate((piece) => (start = piece)).push(packed.subarray(ZLIB_HEADER_BYTES));
  } catch {
    // A faulty page hides no file.
  }
  return start;
}
