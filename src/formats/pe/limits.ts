// Ceilings on what a program's tables can cost. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

export const MAX_SECTIONS = 2048;
export const MAX_LIBRARIES = 4096;
export const MAX_IMPORTS = 65_536;
export const MAX_EXPORTS = 65_536;
/** Of one table together, as many entries can point at one long name. Twice the corpus's most. */
export const MAX_NAMES_BYTES = 4 * MIB;
