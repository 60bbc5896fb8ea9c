// What an archive may cost, beside the scan's own budget. docs/limits.md lists these ceilings.
import { KIB, MIB } from '../../common/sizes.ts';

/** Of one file inside another, which is held in memory. */
export const MAX_MEMBER_BYTES = 512 * MIB;
/** 7-Zip's own memory, nearly all of which is the dictionary that an archive asks for. */
export const MAX_HEAP_BYTES = 1280 * MIB;
/** Opening an archive counts as unpacking this much, which stops a bomb of many small archives. */
export const OPENING_BYTES = 512 * KIB;
export const STALL_SECONDS = 120;
/** Of the text in which 7-Zip lists the members: some 200,000 of them. */
export const MAX_LISTING_BYTES = 64 * MIB;
/** A wrong password, or a member that breaks 7-Zip off, costs a new pass over the archive. */
export const MAX_PASSES = 128;
/** What may be unpacked and thrown away to reach the later members of a solid archive. */
export const MAX_SKIPPED_BYTES = 4096 * MIB;
/** Where WebAssembly cannot wait for a read, the whole archive is copied into its worker. */
export const MAX_COPIED_BYTES = 512 * MIB;
/** WinRAR and 7-Zip take far shorter ones. */
export const MAX_PASSWORD_LENGTH = 1024;
/** Places in one zip that hold members which its directory does not list. */
export const MAX_UNLISTED_RUNS = 64;
/** Of a self-extractor's settings, or a WiX bundle's manifest. */
export const MAX_SETTINGS_BYTES = 4 * MIB;
export const MAX_NSIS_SCRIPT_BYTES = 16 * MIB;

/** A program is called padded from this size on, if it packs into less than this share of it. */
export const PADDED_BYTES = 100 * MIB;
export const PADDED_SHARE = 0.03;
