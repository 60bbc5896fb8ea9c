// What a scan's exit code means.
import type { Outcome } from '../verdict/decide.ts';

export const EXIT_CODES = {
  'no-signs': 0,
  error: 2,
  'not-assessed': 3,
  suspicious: 4,
  'malware-like': 5,
  warning: 6,
} as const satisfies Record<Outcome, number>;

export const EXIT_CODE_HELP = `
Exit codes (with several files, the highest code is used, but 2 wins over 3):
  0  no signs of malware; this is not a guarantee
  2  wrong usage, or a file could not be read or checked with the rules
  3  not assessed
  4  suspicious
  5  malware-like
  6  a warning, whatever the score: a wrong checksum, a broken signature,
     a disguised name or a match of your rules`;
