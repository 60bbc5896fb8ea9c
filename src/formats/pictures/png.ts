// Prepares a PNG file for the decoders, which would inflate all that it holds, whatever its stated size.
import { asText, viewOf } from '../../bytes/bytes.ts';
import { inflateBytes, joinPieces, MAX_DEFLATE_RATIO } from '../../bytes/inflate.ts';

const SIGNATURE_BYTES = 8;
/** A chunk has its length and type before its data, and a checksum behind. */
const [BEFORE_DATA, BEHIND_DATA] = [8, 4];
/** Four channels of 16 bits, and room for each row's filter byte. */
const MAX_BYTES_A_PIXEL = 9;
const NEEDED_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];

function* chunksIn(png: Uint8Array): Generator<[type: string, chunk: Uint8Array]> {
  const view = viewOf(png);
  for (let at = SIGNATURE_BYTES; at + BEFORE_DATA <= png.length;) {
    const end = at + BEFORE_DATA + view.getUint32(at) + BEHIND_DATA;
    yield [asText(png.subarray(at + 4, at + BEFORE_DATA)), png.subarray(at, end)];
    at = end;
  }
}

function inflatesPast(packed: Uint8Array, maxBytes: number): boolean {
  if (packed.length * MAX_DEFLATE_RATIO <= maxBytes) return false;
  let left = maxBytes;
  const take = ({ length }: Uint8Array): true | null => (left -= length) < 0 || null;
  return inflateBytes(packed, { wrapping: 'zlib', mayBreakOff: true }, take) === true;
}

/** The file with only the chunks that make its pixels. Null if it holds more data than they need. */
export function barePng(png: Uint8Array, pixels: number): Uint8Array | null {
  const [kept, data]: Uint8Array[][] = [[png.subarray(0, SIGNATURE_BYTES)], []];
  for (const [type, chunk] of chunksIn(png)) {
    if (NEEDED_CHUNKS.includes(type)) kept.push(chunk);
    if (type === 'IDAT') data.push(chunk.subarray(BEFORE_DATA, -BEHIND_DATA));
  }
  return inflatesPast(joinPieces(data), MAX_BYTES_A_PIXEL * pixels) ? null : joinPieces(kept);
}
