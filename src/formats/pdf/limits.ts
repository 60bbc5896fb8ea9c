// Ceilings on what a PDF can cost, beside those of every document.
import { MIB } from '../../common/sizes.ts';

export const MAX_OBJECTS = 1_000_000;
/** Arrays and dictionaries inside one another. */
export const MAX_NESTING = 100;
/** Values parsed and references followed, in all. */
export const MAX_VALUES = 10_000_000;
/** Objects can overlap, so parsing may read the file this many times, plus a fixed amount. */
export const MAX_PASSES = 4;
export const ALWAYS_PARSED_BYTES = 16 * MIB;
export const MAX_FILTERS = 8;
export const MAX_STRING_BYTES = 16 * MIB;
/** Scripts past this many are joined into one file. */
export const MAX_SCRIPT_FILES = 32;
/** Of each packed stream, to see whether it is a program or an archive. */
export const PEEKED_BYTES = 512;
