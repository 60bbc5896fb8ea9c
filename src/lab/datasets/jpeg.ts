// Decodes a grey JPEG within limits on memory and time.
import { decode } from 'jpeg-js';
import { InputError, messageOf } from '../../common/errors.ts';
import { MAX_JPEG_MEGAPIXELS } from './limits.ts';
import { greyOf, type GreyGrid } from './grey.ts';

/** Each scan goes over every pixel again. A progressive JPEG has about ten. */
const MAX_SCANS = 32;
const [MARKER, START_OF_SCAN] = [0xff, 0xda];
/** Saving grey as colour lets the channels drift apart by about this much. */
const COLOUR_TOLERANCE = 8;

function countScans(file: Uint8Array): number {
  let scans = 0;
  for (let at = file.indexOf(MARKER); at >= 0; at = file.indexOf(MARKER, at + 1)) {
    if (file[at + 1] === START_OF_SCAN) scans++;
  }
  return scans;
}

export function readGreyJpeg(file: Uint8Array): GreyGrid {
  try {
    if (countScans(file) > MAX_SCANS) throw new Error('too many scans');
    const { width, height, data } = decode(file, {
      useTArray: true,
      formatAsRGBA: false,
      tolerantDecoding: false,
      maxResolutionInMP: MAX_JPEG_MEGAPIXELS,
    });
    if (data.length === 0) throw new Error('no pixels');
    return { width, height, levels: greyOf(data, width * height, COLOUR_TOLERANCE) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      messageOf(error).includes('limit exceeded')
        ? `This JPEG has more than ${MAX_JPEG_MEGAPIXELS} million pixels.`
        : 'This JPEG is damaged.',
    );
  }
}
