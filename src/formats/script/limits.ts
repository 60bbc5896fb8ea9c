// Ceilings on what a script, a page or a shortcut can cost. docs/limits.md lists them.
import { KIB, MIB } from '../../common/sizes.ts';

export const MAX_TEXT_BYTES = 32 * MIB;
/** Encodings inside one another that are undone for one answer. */
export const MAX_LAYER_DEPTH = 4;
export const MAX_LAYERS = 16;
/** Encoded runs that are tried in one text, and all the bytes that one file may decode to. */
export const MAX_RUNS = 20_000;
export const MAX_DECODED_BYTES = 64 * MIB;
/** How far expanding variables may lengthen a text. */
export const MAX_GROWTH_CHARACTERS = 256 * KIB;
export const MAX_QUOTED_CHARACTERS = 200;
export const MAX_HOSTS = 5;
