// Inflates a stream whose length is not known, as tolerantly as the programs that show documents.
import { DamageError } from '../../bytes/damage.ts';
import { INFLATE_STEP_BYTES, inflateBytes, joinPieces } from '../../bytes/inflate.ts';
import type { DocumentSurvey } from './survey.ts';

const ZLIB_HEADER_BYTES = 2;
/** A stored block of up to 64 KiB gives nothing until all of it has arrived. */
const MAX_IDLE_STEPS = (64 * 1024) / INFLATE_STEP_BYTES;
const TOLERANT = { wrapping: 'bare', mayBreakOff: true } as const;

/** The checksum and the stream's end may be missing. */
export function inflateZlib(packed: Uint8Array, survey: DocumentSurvey): Uint8Array {
  const pieces: Uint8Array[] = [];
  let [length, idleSteps] = [0, 0];
  const end = inflateBytes(packed.subarray(ZLIB_HEADER_BYTES), TOLERANT, (piece, packedLeft) => {
    pieces.push(piece);
    survey.admit(piece.length, (length += piece.length));
    idleSteps = piece.length === 0 ? idleSteps + 1 : 0;
    return idleSteps > MAX_IDLE_STEPS && packedLeft > 0 ? 'stalled' : null;
  });
  if (end !== null) throw new DamageError('bad-compression');
  return joinPieces(pieces);
}

/** What the first few bytes of a stream give. Nothing if they are faulty. */
export function inflateStart(packed: Uint8Array): Uint8Array {
  const first = inflateBytes(packed.subarray(ZLIB_HEADER_BYTES), TOLERANT, (piece) => piece);
  return first instanceof Uint8Array ? first : new Uint8Array();
}
