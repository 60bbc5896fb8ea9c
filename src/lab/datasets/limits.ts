// The limits on a data set and on its samples.
import { MIB } from '../../common/sizes.ts';

/** Of a file, and of the pixels that a PNG unpacks to. */
export const MAX_SAMPLE_BYTES = 128 * MIB;
/** Of a PNG. A sample at the size limit needs an eighth of these in Malimg's layout. */
export const MAX_PICTURE_ROWS = 1024 * 1024;
/** Decoding a JPEG takes about twenty bytes a pixel. */
export const MAX_JPEG_MEGAPIXELS = 16;
export const MAX_FILES = 50_000;
/** In one run. */
export const MAX_SAMPLES = 20_000;
/** The least that a user may ask a class to have, and the default. */
export const LEAST_CLASS_SAMPLES = 5;
