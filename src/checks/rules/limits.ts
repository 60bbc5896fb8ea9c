import { MIB } from '../../common/sizes.ts';

export const MAX_RULES_BYTES = 8 * MIB;
/** YARA-X needs the whole file in its own memory. */
export const MAX_SCANNED_BYTES = 256 * MIB;
export const COMPILE_SECONDS = 60;
export const MATCH_SECONDS = 10;
