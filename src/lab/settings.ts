// The settings that every experiment has, and their checks.
import { InputError } from '../common/errors.ts';
import { formatCount } from '../common/format.ts';
import { MAX_SEED } from '../common/lab-limits.ts';

export function checkRange(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`The ${name} must be a whole number from ${least} to ${formatCount(most)}.`);
}

export const checkSeed = (seed: number): void => checkRange('seed', seed, 0, MAX_SEED);
