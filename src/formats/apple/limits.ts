// Ceilings on what Apple's signatures and property lists can cost. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** Its page hashes take under 1% of a program. */
export const MAX_CODE_SIGNATURE_BYTES = 32 * MIB;
export const MAX_BLOBS = 64;
/** Apple's format has room for five beside the first. Each hashes the whole file. */
export const MAX_CODE_DIRECTORIES = 6;
/** Each may be checked against all others. Apple's tools write about six. */
export const MAX_CERTIFICATES = 16;
export const MAX_PLIST_BYTES = 16 * MIB;
export const MAX_PACKAGE_INDEX_BYTES = 16 * MIB;
export const MAX_BUNDLE_DEPTH = 8;
export const MAX_ENTITLEMENTS = 100;
