// Phrases that the Lab's notes and messages share.
import type { Estimate } from './statistics/intervals.ts';

const MAX_LISTED = 30;

export const SYNTHETIC_NOTE =
  'The data is synthetic: generated and harmless. The figures say nothing about real malware.';

export function listOf(names: string[], most = MAX_LISTED): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Drops each note whose condition was false. */
export function sentences(...notes: (string | false)[]): string[] {
  return notes.filter((note) => note !== false);
}

export const percentText = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function estimateText({ value, low, high }: Estimate): string {
  return `${percentText(value)} (${(100 * low).toFixed(1)} to ${percentText(high)})`;
}

export function provenanceOf(
  {
    preset,
    split,
    seed,
    repeats = 1,
  }: { preset: string; split: string; seed: number; repeats?: number },
  synthetic: boolean,
): string {
  const seeds = repeats > 1 ? `seeds ${seed} to ${seed + repeats - 1}` : `seed ${seed}`;
  return sentences(`Preset ${preset}, ${split} split, ${seeds}.`, synthetic && SYNTHETIC_NOTE).join(
    ' ',
  );
}
