// Ceilings on what installers and bundles may claim. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** Rows of one table: files, modules or settings. */
export const MAX_ROWS = 250_000;
/** One table or index, which is held in memory. */
export const MAX_INDEX_BYTES = 64 * MIB;
export const MAX_FOLDER_DEPTH = 64;
export const MAX_PATH_LENGTH = 512;
/** All the commands that one installer runs. */
export const MAX_COMMAND_BYTES = 4 * MIB;
/** How many commands or names a report quotes, and how much of each. */
export const MAX_QUOTED = 20;
export const MAX_QUOTE_LENGTH = 300;
/** Past these, the rest become ordinary children, which count against the walk's own limits. */
export const MAX_CABINETS = 256;
export const MAX_MODULE_ARCHIVES = 4;
export const MAX_RUNTIME_FILES = 2048;
/** Inno Setup's default is 220,000. */
export const MAX_KEY_ITERATIONS = 2_000_000;
