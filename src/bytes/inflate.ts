// The one inflater of a scan. It works in small steps, so that its caller can stop a bomb early.
import { Decompress, Inflate, inflateSync, Unzlib } from 'fflate';
import { KIB } from '../common/sizes.ts';
import { chunksOf, type ByteSource } from './byte-source.ts';

export const MAX_DEFLATE_RATIO = 1032;
/** At that ratio, one step gives about 32 MiB. */
export const INFLATE_STEP_BYTES = 32 * KIB;

/** `any` tells gzip, zlib and bare deflate apart by their first bytes. */
const DECODERS = { bare: Inflate, zlib: Unzlib, any: Decompress };
export type Wrapping = keyof typeof DECODERS;

export interface InflateOptions {
  wrapping: Wrapping;
  /** Whether a stream that lacks its end still counts as sound. */
  mayBreakOff?: boolean;
  /** A fault loses what its step would have given, so smaller steps save more. */
  stepBytes?: number;
}

/** Gets each piece, and the number of packed bytes still to come. Returns a reason to stop, or null. */
export type TakePiece<Reason> = (piece: Uint8Array, packedLeft: number) => Reason | null;

/** Null if the whole stream was sound and was taken. */
export type InflateEnd<Reason> = Reason | 'faulty' | null;

/** Returns a function that takes the `packedSize` bytes of one stream, in chunks of any size. */
function startInflating<Reason>(
  packedSize: number,
  { wrapping, mayBreakOff = false, stepBytes = INFLATE_STEP_BYTES }: InflateOptions,
  take: TakePiece<Reason>,
): (chunk: Uint8Array) => InflateEnd<Reason> {
  const pieces: Uint8Array[] = [];
  const decoder = new DECODERS[wrapping]((piece) => void pieces.push(piece));
  let left = packedSize;
  return (chunk) => {
    for (let at = 0; at < chunk.length; at += stepBytes) {
      const step = chunk.subarray(at, at + stepBytes);
      left -= step.length;
      let isFaulty = false;
      try {
        decoder.push(step, left === 0 && !mayBreakOff);
      } catch {
        isFaulty = true;
      }
      // Outside the `try`, so that what `take` throws is not mistaken for a fault.
      for (const piece of pieces.splice(0)) {
        const reason = take(piece, left);
        if (reason !== null) return reason;
      }
      if (isFaulty) return 'faulty';
    }
    return null;
  };
}

export function inflateBytes<Reason>(
  packed: Uint8Array,
  options: InflateOptions,
  take: TakePiece<Reason>,
): InflateEnd<Reason> {
  return startInflating(packed.length, options, take)(packed);
}

export async function inflateSource<Reason>(
  packed: ByteSource,
  options: InflateOptions,
  take: TakePiece<Reason>,
): Promise<InflateEnd<Reason>> {
  const push = startInflating(packed.size, options, take);
  for await (const chunk of chunksOf(packed)) {
    const end = push(chunk);
    if (end !== null) return end;
  }
  return null;
}

/**
 * The first `maxBytes` of a bare stream, or null if it is faulty. Several times as fast as steps,
 * but a bomb is not stopped early, so `packed` must be small.
 */
export function inflateAtOnce(packed: Uint8Array, maxBytes: number): Uint8Array | null {
  try {
    return inflateSync(packed, { out: new Uint8Array(maxBytes) });
  } catch {
    return null;
  }
}

/** Unlike a spread into a call, this takes any number of pieces. */
export function joinPieces(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
