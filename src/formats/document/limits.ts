// Ceilings on what any document can cost. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** A PDF, an RTF file, or one part of an Office file, which is held in memory while it is read. */
export const MAX_DOCUMENT_BYTES = 256 * MIB;
/** The text of all of a document's macros or scripts. */
export const MAX_CODE_CHARACTERS = 16 * MIB;
/** Of each of these: macros, commands, remote files and embedded files. */
export const MAX_ITEMS = 10_000;
export const MAX_TARGET_CHARACTERS = 8192;
/** How many of each kind the report names. */
export const MAX_LISTED = 20;
export const MAX_XML_DEPTH = 512;
