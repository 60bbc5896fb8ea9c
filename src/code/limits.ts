// Ceilings on what a program can make the reader of its code do. docs/limits.md lists them.
import { MIB } from '../common/sizes.ts';

/** Of the file, and of the program as it is loaded. Both are held in memory. */
export const MAX_PROGRAM_BYTES = 64 * MIB;
export const MAX_CODE_SECTIONS = 32;
export const MAX_FUNCTIONS = 250_000;
export const MAX_FUNCTION_INSTRUCTIONS = 100_000;
/** Functions can share code, so all of them together may decode this many for each byte of the file. */
export const MAX_INSTRUCTIONS_A_BYTE = 4;
export const MAX_TABLE_ENTRIES = 2048;
export const MIN_STRING_CHARACTERS = 4;
export const MAX_STRING_CHARACTERS = 1024;
/** Strings can overlap, so all of them together may have this many characters for each byte of the file. */
export const MAX_CHARACTERS_A_BYTE = 2;
/** Some rules' patterns are slow on text that was made to be so. */
export const MAX_READING_SECONDS = 120;
/** How many pointers or thunks are followed in a row. */
export const MAX_HOPS = 5;

/** Everything is matched, and a report lists this many. */
export const MAX_LISTED_PLACES = 500;
export const MAX_LISTED_STACK_STRINGS = 200;
export const MAX_LISTED_LINES = 2000;
export const MAX_SEARCH_RESULTS = 50;
