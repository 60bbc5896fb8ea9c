// Sentences on checks that did not run, or did not finish.

/**
 * `deferred` stages are still to run. The user has `turned-off` a stage by an option. With `cleared`,
 * a stage is skipped only for a file whose level is `no-signs`.
 */
export type SkipReason = 'not-applicable' | 'deferred' | 'turned-off' | 'cleared';

export const PACKS_SKIPPED: Partial<Record<SkipReason, string>> = {
  'not-applicable': 'This copy of Bytelens was built without its rule packs.',
  deferred: 'The rule packs have not checked this file yet.',
  'turned-off': 'Skipped by --no-packs.',
};

export const FAMILY_SKIPPED: Record<SkipReason, string> = {
  'not-applicable': 'Only Windows programs are compared with malware families.',
  deferred: 'Skipped in a list of files. Open the file to compare it with families.',
  'turned-off': 'Skipped by --no-family.',
  cleared: 'Skipped, because the program shows no signs of malware. Add --family to compare it.',
};

export const SIGNATURE_NOT_READ = 'Bytelens does not read signatures in this kind of file.';
export const UNEXPECTED_ERROR = 'An unexpected error in Bytelens stopped this check.';
export const NOT_FOUND_AGAIN = 'That file could not be extracted again.';
