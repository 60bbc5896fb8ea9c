export const MAX_RULES_BYTES = 8 * 2 ** 20;
/** YARA-X needs the whole file in its own memory. */
export const MAX_SCANNED_BYTES = 256 * 2 ** 20;
export const COMPILE_SECONDS = 60;
export const MATCH_SECONDS = 10;
