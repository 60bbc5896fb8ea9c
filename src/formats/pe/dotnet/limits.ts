// Ceilings on what a file can make the .NET reader do. docs/limits.md lists them.
import { MIB } from '../../../common/sizes.ts';

export const MAX_METADATA_BYTES = 64 * MIB;
export const MAX_STREAMS = 64;
/** Of one table. */
export const MAX_ROWS = 131_072;
export const MAX_NAME_BYTES = 256;
export const MAX_TYPE_NESTING = 4;
/** Those inside `.resources` files included. */
export const MAX_RESOURCES = 8192;
export const MAX_INFLATED_BYTES = 256 * MIB;

/** The checks see everything; a report lists this many of each. */
export const MAX_LISTED = 200;
export const MAX_LISTED_PINVOKES = 2000;
export const MAX_LISTED_STRINGS = 100;
export const MAX_LISTED_STRING_CHARACTERS = 200;
