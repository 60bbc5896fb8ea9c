// Ceilings on what a package can cost. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

export const MAX_MANIFEST_BYTES = 4 * MIB;
/** What a report lists of a manifest. Every command is judged. */
export const MAX_LISTED_SETTINGS = 50;
/** How many files are followed from one hook. */
export const MAX_FOLLOWED_FILES = 64;
export const MAX_RPM_HEADER_BYTES = 64 * MIB;
/** Under one tag, such as the scripts of all triggers. */
export const MAX_RPM_TAG_TEXTS = 1000;
/** Archives inside one another that count as the package's own layers. */
export const MAX_PACKAGE_LAYERS = 3;
