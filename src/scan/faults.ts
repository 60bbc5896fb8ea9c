// Turns what a reader or a stage throws into a gap, so that what was found before still counts.
import { DamageError } from '../bytes/damage.ts';
import { InputError, messageOf } from '../common/errors.ts';
import type { Gap } from '../formats/finding.ts';
import { UNEXPECTED_ERROR } from '../verdict/wording/stages.ts';

export function gapFor(error: unknown): Gap {
  // The file itself has changed or gone, which voids all that was read of it.
  if (error instanceof InputError) throw error;
  return error instanceof DamageError
    ? { code: 'damaged', fault: error.fault, part: 'part' }
    : gapForBug(error);
}

/** The error's own words mean nothing to a user, so only the JSON report has them. */
export function gapForBug(error: unknown): Gap {
  return { code: 'unreadable', cause: UNEXPECTED_ERROR, detail: messageOf(error), failed: true };
}
