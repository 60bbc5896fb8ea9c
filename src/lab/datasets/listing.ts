// Finds the samples and their labels from names and first bytes, without decoding any.
import { rollups, sum } from 'd3-array';
import type { Entry } from '../../bytes/entry.ts';
import { InputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { MAX_CLASSES } from '../../models/family/stored.ts';
import { findLabels, isHidden } from './layout.ts';
import { LEAST_CLASS_SAMPLES, MAX_FILES, MAX_SAMPLES } from './limits.ts';
import { sampleKindOf, StrayFileError } from './sample-file.ts';
import { checkNotTooLarge, type SelectionOptions } from './selection.ts';

/** A file with such a name was meant as a sample, so a failure to read it is reported. */
export const SAMPLE_NAME = /\.(exe|dll|sys|png|jpe?g|bytes)$/i;

export interface Listed {
  entry: Entry;
  /** Null if it lies in no class's folder. */
  label: string | null;
}

/** In the order of their paths. */
export function visibleEntries(entries: Entry[]): Entry[] {
  return entries.filter(({ path }) => !isHidden(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** An unreadable file counts as a sample, so that opening it reports the error. */
async function isSample(entry: Entry): Promise<boolean> {
  if (SAMPLE_NAME.test(entry.path)) return true;
  return entry.open(sampleKindOf).then(Boolean, (error) => !(error instanceof StrayFileError));
}

function withLabels(entries: Entry[]): Listed[] {
  const { labels } = findLabels(entries.map(({ path }) => path));
  return entries.map((entry, i) => ({ entry, label: labels[i] }));
}

export async function listSamples(entries: Entry[]): Promise<Listed[]> {
  const samples: Entry[] = [];
  for (const entry of visibleEntries(entries)) if (await isSample(entry)) samples.push(entry);
  return withLabels(samples);
}

/**
 * Refuses data that is too large for a run, before minutes go into reading it. Without `options`
 * the classes are still to be chosen, so only the two smallest have to fit.
 */
export async function checkDataSize(
  entries: Entry[],
  options?: Omit<SelectionOptions, 'split'>,
): Promise<void> {
  if (entries.length > MAX_FILES) {
    throw new InputError(`A data set can contain at most ${formatCount(MAX_FILES)} files.`);
  }
  // These counts include stray files. If they are within the limits anyway, no file has to be opened.
  const classCount = new Set(withLabels(entries).map(({ label }) => label)).size;
  if (entries.length <= MAX_SAMPLES && classCount <= MAX_CLASSES) return;
  const wanted = options?.onlyLabels?.map((label) => label.toLowerCase());
  const least = Math.max(options?.minSamples ?? 0, LEAST_CLASS_SAMPLES);
  const sizes = rollups(
    await listSamples(entries),
    ({ length }) => length,
    ({ label }) => label,
  )
    .filter(
      ([label, size]) => label && size >= least && (wanted?.includes(label.toLowerCase()) ?? true),
    )
    .map(([, size]) => size)
    .sort((a, b) => a - b)
    .slice(0, options ? undefined : 2);
  checkNotTooLarge(sizes.length, sum(sizes));
}
