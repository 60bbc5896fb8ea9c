// Ceilings on what an Office file can cost, beside those of every document.
import { MIB } from '../../common/sizes.ts';

/** Objects inside objects, which are read as part of the outermost document. */
export const MAX_OBJECT_DEPTH = 8;
export const MAX_MODULE_BYTES = 16 * MIB;
/** Office itself hashes a password 100,000 times. */
export const MAX_PASSWORD_ROUNDS = 1_000_000;
/** A package with more than this behind its end is listed as a zip. */
export const MAX_APPENDED_BYTES = 16 * MIB;
