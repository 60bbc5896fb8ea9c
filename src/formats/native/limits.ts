// Ceilings on what an ELF or Mach-O file can make its reader do. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** One table of sections, symbols, names or load commands, which is held in memory. */
export const MAX_NATIVE_TABLE_BYTES = 32 * MIB;
export const MAX_IMPORTS = 100_000;
export const MAX_LIBRARIES = 1024;
export const MAX_SLICES = 16;
/** The checks see all the imports, and a report lists this many. */
export const MAX_LISTED_IMPORTS = 2000;
