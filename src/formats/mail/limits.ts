// What an e-mail may cost. docs/limits.md lists these ceilings.
import { MIB } from '../../common/sizes.ts';

/** An .eml file is parsed in memory. Mail servers refuse far smaller ones. */
export const MAX_EML_BYTES = 128 * MIB;
export const MAX_MIME_PARTS = 2000;
export const MAX_MIME_DEPTH = 64;
/** Of the body of a .msg file, in each of its forms. */
export const MAX_BODY_BYTES = 16 * MIB;
export const MAX_PACKED_RTF_BYTES = 2 * MIB;
/** Of a sender, a subject or an attachment's name. */
export const MAX_FIELD_LENGTH = 1000;
