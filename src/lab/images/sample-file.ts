import { convertIndexedToRgb, decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { memorySource, type ByteSource } from '../../core/byte-source.ts';
import { InputError } from '../../core/errors.ts';
import { formatSize } from '../../core/format.ts';
import { viewOf } from '../../core/pe/reader.ts';

export const MAX_IMAGE_BYTES = 128 * 1024 * 1024;
/** A PNG's width and height follow its signature and its first chunk's length and name. */
const PNG_SIZE = { width: 16, height: 20, end: 24 };
const COLOURS = 3;

function decodePng(file: Uint8Array): DecodedPng {
  try {
    return decode(file);
  } catch {
    throw new InputError('It is a damaged PNG.');
  }
}

/** Editors often save a grey picture again as colour, or with a palette or transparency. */
function greyLevels(png: DecodedPng): Uint8Array {
  const count = png.width * png.height;
  if (!png.palette && png.depth !== 8) throw new InputError('It is not an 8-bit picture.');
  const data = png.palette ? convertIndexedToRgb(png) : (png.data as Uint8Array);
  const channels = data.length / count;
  if (channels === 1) return data;
  return new Uint8Array(count).map((_, i) => {
    const at = i * channels;
    if (channels >= COLOURS && (data[at] !== data[at + 1] || data[at] !== data[at + 2])) {
      throw new InputError('It is a colour picture, not a byte image.');
    }
    return data[at];
  });
}

/** Zeros fill the last row, and a file that ends with its row gets a whole row of them. */
function withoutPadding(bytes: Uint8Array, width: number): Uint8Array {
  let length = bytes.length;
  while (length > bytes.length - width && bytes[length - 1] === 0) length--;
  return bytes.subarray(0, length);
}

/**
 * The bytes that a sample stands for: a program's own, or the pixels of a byte image, which stay
 * in memory. Any other file gets an InputError.
 */
export async function openSample(source: ByteSource): Promise<ByteSource> {
  const start = await source.read(0, PNG_SIZE.end);
  if (String.fromCharCode(start[0], start[1]) === 'MZ') return source;
  if (start.length < PNG_SIZE.end || !hasPngSignature(start)) {
    throw new InputError('It is neither a program nor a PNG.');
  }
  const view = viewOf(start);
  const pixels = view.getUint32(PNG_SIZE.width) * view.getUint32(PNG_SIZE.height);
  if (Math.max(pixels, source.size) > MAX_IMAGE_BYTES) {
    throw new InputError(`It is a picture of more than ${formatSize(MAX_IMAGE_BYTES)}.`);
  }
  const png = decodePng(await source.read(0, source.size));
  return memorySource(withoutPadding(greyLevels(png), png.width));
}

/** The label of `<label>/.../<file>`, a path below a data set's folder. */
export function labelOf(path: string): string {
  const [label, ...rest] = path.split(/[\\/]/);
  if (rest.length === 0) throw new InputError('It is not in a folder that names its label.');
  return label;
}
