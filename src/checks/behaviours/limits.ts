// Ceilings on the search for behaviours and indicators. docs/limits.md lists them.
import { MIB } from '../../common/sizes.ts';

/** How far an indicator is followed to either side of the mark that gave it away. */
export const REACH_CHARACTERS = 512;
/** How much text of one file is inspected for indicators. Phrases are sought in all of the file. */
export const MAX_INSPECTED_CHARACTERS = 4 * MIB;
export const MAX_WALLET_CANDIDATES = 20_000;
export const MAX_REGISTRY_KEYS = 50;
/** Of a quotation, to either side of the phrase. */
export const MAX_CONTEXT_CHARACTERS = 40;
export const MAX_QUOTES = 6;
