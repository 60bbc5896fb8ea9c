// Ceilings on what a program's evidence can cost. docs/limits.md lists them.
import { KIB, MIB } from '../../../common/sizes.ts';

export const MAX_RESOURCE_ENTRIES = 16_384;
export const MAX_LISTED_RESOURCES = 1000;
export const MAX_RESOURCE_NAME_CHARACTERS = 128;
export const MAX_SNIFFED_RESOURCES = 32;
export const MAX_TEXT_RESOURCE_BYTES = 64 * KIB;
export const MAX_VERSION_STRINGS = 64;
export const MAX_RICH_BYTES = 4 * KIB;
export const MAX_DEBUG_ENTRIES = 32;
export const MAX_TLS_CALLBACKS = 64;
/** For a runtime's text, from the start of each section. */
export const MAX_SEARCHED_BYTES = MIB;
export const MAX_SEARCHED_SECTIONS = 3;
