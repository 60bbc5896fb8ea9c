// Decodes a grey PNG within limits on memory and time.
import { convertIndexedToRgb, decode, type DecodedPng } from 'fast-png';
import { viewOf } from '../../bytes/bytes.ts';
import { InputError } from '../../common/errors.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { greyOf, type GreyGrid } from './grey.ts';
import { MAX_PICTURE_ROWS, MAX_SAMPLE_BYTES } from './limits.ts';

const SIGNATURE_BYTES = 8;
/** A chunk is its data's length, its name, the data and a checksum. */
const CHUNK = { name: 4, data: 8, overhead: 12 };
/** Where the first chunk's fields lie in the file. */
const HEADER = { width: 16, height: 20, depth: 24, colourType: 25, interlace: 28, end: 33 };
/** By colour type: grey, RGB, palette, grey with alpha, RGB with alpha. */
const CHANNELS: Partial<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** An interlaced picture has under twice the rows, each with a filter byte and a ragged end. */
const INTERLACE_BYTES_A_ROW = 4;
const INTERLACE_PASSES = 7;
const MAX_CHUNKS = 100_000;
const DAMAGED = 'This PNG is damaged.';

interface Chunk {
  name: string;
  whole: Uint8Array<ArrayBuffer>;
}

/** The chunks after the header that hold pixels. Others, such as profiles, can be bombs too. */
function pixelChunks(file: Uint8Array): Chunk[] {
  const view = viewOf(file);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_BYTES, count = 0; count < MAX_CHUNKS; count++) {
    const name = String.fromCharCode(...file.subarray(at + CHUNK.name, at + CHUNK.data));
    if ((name === 'IHDR') !== (count === 0)) break;
    const end = at + CHUNK.overhead + view.getUint32(at);
    if (end > file.length) break;
    const whole = file.subarray(at, (at = end)) as Chunk['whole'];
    if (['PLTE', 'IDAT', 'IEND'].includes(name)) chunks.push({ name, whole });
    if (name === 'IEND') return chunks;
  }
  throw new InputError(DAMAGED);
}

/** The decoder would unpack whatever is there, and takes missing rows for black ones. */
async function checkUnpackedSize(chunks: Chunk[], least: number, most: number): Promise<void> {
  const packed = chunks
    .filter(({ name }) => name === 'IDAT')
    .map(({ whole }) => whole.subarray(CHUNK.data, CHUNK.data - CHUNK.overhead));
  const stream = new Blob(packed).stream().pipeThrough(new DecompressionStream('deflate'));
  const reader = stream.getReader();
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > most) {
      await reader.cancel();
      throw new InputError('This PNG contains more data than its width and height allow.');
    }
  }
  if (size < least) throw new InputError(DAMAGED);
}

async function decodeWithinLimits(file: Uint8Array): Promise<DecodedPng> {
  const chunks = pixelChunks(file);
  const [width, height] = [HEADER.width, HEADER.height].map((at) => viewOf(file).getUint32(at));
  const channels = CHANNELS[file[HEADER.colourType]];
  if (!channels || width * height === 0) throw new InputError(DAMAGED);
  if (width * height * channels > MAX_SAMPLE_BYTES) {
    throw new InputError(`This picture is larger than ${formatSize(MAX_SAMPLE_BYTES)}.`);
  }
  if (height > MAX_PICTURE_ROWS) {
    throw new InputError(`This picture has more than ${formatCount(MAX_PICTURE_ROWS)} rows.`);
  }
  const size = height * (1 + Math.ceil((width * channels * file[HEADER.depth]) / 8));
  const slack = file[HEADER.interlace] ? INTERLACE_BYTES_A_ROW * (height + INTERLACE_PASSES) : 0;
  await checkUnpackedSize(chunks, size, Math.min(size, 2 * MAX_SAMPLE_BYTES) + slack);
  const parts = [file.slice(0, HEADER.end), ...chunks.map(({ whole }) => whole)];
  return decode(await new Blob(parts).arrayBuffer());
}

function greyLevels(png: DecodedPng): Uint8Array {
  if (!png.palette && png.depth !== 8) throw new InputError('This is not an 8-bit picture.');
  const data = png.palette ? convertIndexedToRgb(png) : (png.data as Uint8Array);
  return greyOf(data, png.width * png.height);
}

export async function readGreyPng(file: Uint8Array): Promise<GreyGrid> {
  try {
    const png = await decodeWithinLimits(file);
    return { width: png.width, height: png.height, levels: greyLevels(png) };
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}
