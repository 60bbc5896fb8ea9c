// Bounds on rules, and on what they may cost.
import { sum } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';

/** For all of the user's rule files together. */
export const MAX_RULES_BYTES = 8 * MIB;
const MAX_RULE_FILES = 10_000;
/** YARA-X needs the whole file in its own memory. */
export const MAX_SCANNED_BYTES = 256 * MIB;
/** The packs scan a larger file in pieces of this size. */
export const PIECE_BYTES = 32 * MIB;
export const PIECE_OVERLAP_BYTES = MIB;
/** A file that ends in so many equal bytes is padded. */
export const MIN_PADDING_BYTES = MIB;
/** YARA-X leaks about 80 kB a scan, which only the end of its worker gives back. */
export const FILES_PER_WORKER = 2000;
export const COMPILE_SECONDS = 60;
export const MATCH_SECONDS = 10;
/** The packs' rules are vetted, so this has only to leave room for the largest file. */
export const PACK_SECONDS = 60;
export const MAX_LISTED_HITS = 20;
export const MAX_PACK_FINDINGS = 5;
export const MAX_ERRORS_PER_FILE = 10;
/** YARA-X quotes the text at fault, which can be a whole file. */
export const MAX_ERROR_LENGTH = 200;

export function checkRulesSize(files: { size: number }[]): void {
  if (files.length > MAX_RULE_FILES) {
    throw new InputError(
      `There are over ${formatCount(MAX_RULE_FILES)} rules files. Load fewer files.`,
    );
  }
  if (sum(files, ({ size }) => size) > MAX_RULES_BYTES) {
    throw new InputError(
      `The rules files total over ${formatSize(MAX_RULES_BYTES)}. Load fewer rules.`,
    );
  }
}
