// What a library may hold.
import { MIB } from '../../common/sizes.ts';

/** Every file that is checked is compared with each of them. */
export const MAX_REMEMBERED_FILES = 5000;
export const MAX_LISTS = 100;
/** In all lists together. */
export const MAX_LISTED_HASHES = 2_000_000;
/** A full library's export fits in this. */
export const MAX_IMPORT_BYTES = 160 * MIB;
export const MAX_LABEL_LENGTH = 100;
