// Chooses the samples and classes that one run uses.
import { groups } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import { countOf, formatCount } from '../../common/format.ts';
import { MAX_CLASSES } from '../../models/family/stored.ts';
import { listOf, sentences } from '../wording.ts';
import type { DataSet } from './data-set.ts';
import { LEAST_CLASS_SAMPLES, MAX_SAMPLES } from './limits.ts';
import type { Sample } from './sample.ts';

export interface SelectionOptions {
  /** `grouped` keeps near-duplicates on one side of every split; `random` is the papers' way. */
  split: 'grouped' | 'random';
  /** In any letter case. Absent for all. */
  onlyLabels?: string[];
  minSamples?: number;
}

/** The samples of one run. */
export interface Selection {
  samples: Sample[];
  labels: string[];
  /** For each sample, the index of its label. */
  classes: number[];
  notes: string[];
}

function keepLabels(samples: Sample[], onlyLabels: string[]): Sample[] {
  const found = new Map(samples.map(({ label }) => [label.toLowerCase(), label]));
  const wanted = onlyLabels.map((label) => {
    const spelling = found.get(label.toLowerCase());
    if (spelling) return spelling;
    throw new InputError(
      `There is no class ${label}. The classes are: ${listOf([...found.values()])}.`,
    );
  });
  return samples.filter(({ label }) => wanted.includes(label));
}

export function checkEnoughClasses(classCount: number, least: number): void {
  if (classCount < 2) {
    throw new InputError(
      `A run needs two classes of at least ${least} samples each, and there ${classCount === 1 ? 'is one' : 'are none'}.`,
    );
  }
}

export function checkNotTooLarge(classCount: number, sampleCount: number): void {
  if (classCount > MAX_CLASSES || sampleCount > MAX_SAMPLES) {
    throw new InputError(
      `A run can use at most ${MAX_CLASSES} classes and ${formatCount(MAX_SAMPLES)} samples. This data has ${formatCount(classCount)} classes and ${formatCount(sampleCount)} samples. Use fewer classes or samples.`,
    );
  }
}

function splitNote(samples: Sample[], split: SelectionOptions['split']): string {
  const repeats = samples.length - new Set(samples.map(({ group }) => group)).size;
  const counted = `Duplicates and near-duplicates of another sample: ${formatCount(repeats)}.`;
  return split === 'grouped'
    ? `${counted} Copies are kept together, in either training or testing.`
    : `${counted} The random split can put copies in both training and testing, which makes the results look too good.`;
}

/** `needsBytes` leaves out resized pictures. Throws an InputError if too little or too much is left. */
export function selectSamples(
  dataSet: DataSet,
  { split, onlyLabels, minSamples = 0 }: SelectionOptions,
  { needsBytes }: { needsBytes: boolean },
): Selection {
  const chosen = onlyLabels ? keepLabels(dataSet.samples, onlyLabels) : dataSet.samples;
  const usable = chosen.filter(({ kind }) => !needsBytes || kind !== 'resized picture');
  if (chosen.length > 0 && usable.length === 0) {
    throw new InputError(
      'These are JPEGs or resized pictures, so the original bytes cannot be recovered. Only the texture experiment can use them.',
    );
  }
  const least = Math.max(minSamples, LEAST_CLASS_SAMPLES);
  const byLabel = groups(usable, ({ label }) => label).sort(([a], [b]) => (a < b ? -1 : 1));
  const kept = byLabel.filter(([, members]) => members.length >= least);
  const labels = kept.map(([label]) => label);
  const samples = kept.flatMap(([, members]) => members);
  checkEnoughClasses(labels.length, least);
  checkNotTooLarge(labels.length, samples.length);
  const small = byLabel.filter(([, members]) => members.length < least).map(([label]) => label);
  const { unreadable, skipped, hasParts } = dataSet;
  const notes = sentences(
    `${countOf(samples.length, 'sample')} in ${labels.length} classes.`,
    splitNote(samples, split),
    small.length > 0 &&
      `Classes left out because they have fewer than ${least} samples: ${listOf(small)}.`,
    usable.length < chosen.length &&
      `Left out because the original bytes cannot be recovered: ${countOf(chosen.length - usable.length, 'resized picture')}.`,
    unreadable.length > 0 &&
      `${countOf(unreadable.length, 'file')} could not be read. ${unreadable[0].path}: ${unreadable[0].cause}`,
    skipped > 0 && `Skipped: ${countOf(skipped, 'stray file')}.`,
    hasParts && 'The train, validation and test folders were combined and split again.',
  );
  return {
    samples: split === 'grouped' ? samples : samples.map((one, i) => ({ ...one, group: `${i}` })),
    labels,
    classes: samples.map(({ label }) => labels.indexOf(label)),
    notes,
  };
}
