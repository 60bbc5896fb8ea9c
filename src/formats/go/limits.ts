// Ceilings on what a file can make the Go reader do. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** From the start of the data section. */
export const MAX_BUILD_INFO_SEARCH_BYTES = 4 * MIB;
export const MAX_BUILD_INFO_BYTES = MIB;
export const MAX_FIELD_CHARACTERS = 1024;
export const MAX_TABLE_SEARCH_BYTES = 256 * MIB;
export const MAX_TABLE_CANDIDATES = 16;
export const MAX_NAMES_BYTES = 32 * MIB;
export const MAX_FUNCTIONS = 524_288;
export const MAX_NAME_CHARACTERS = 256;
/** The checks see everything; a report lists this many dependencies, settings and packages. */
export const MAX_LISTED = 500;
