// Generates harmless families of files, for trying the Lab without data.
import { range } from 'd3-array';
import { memorySource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { buildPe, DATA } from '../../samples/writer/build-pe.ts';
import { seededRandom, type Random } from '../../ml/random.ts';
import { noise, oddPattern, ramp, records, sparse, text, waves, type Filling } from './fillings.ts';

export const SYNTHETIC_FOLDER = 'Bytelens synthetic families';

const TYPICAL_FILES = 15;
/** Each family also has a few odd files that are unlike its others, and copies of each. */
const ODD = { files: 3, copies: 3, patchedBytes: 16 };
export const PLANTED_NOTE = `Each synthetic family has ${ODD.files} unusual files, with ${ODD.copies} copies of each. A model recognises them only if a copy was in training. They lower the results of a grouped split, but not of a random split. Run both to compare.`;
const FILE_BYTES = { least: 48 * 1024, most: 96 * 1024 };
/** Each file also has a section that any family may have, so that no two are alike in layout. */
const COMMON = [noise, sparse, text, records, ramp, waves];
const COMMON_WEIGHT = 0.6;

/** Each family's sections, in order. */
const FAMILIES: Record<string, Filling[]> = {
  'Synthetic-Static': [noise, noise, sparse],
  'Synthetic-Ledger': [records, text, records],
  'Synthetic-Dunes': [waves, sparse, waves],
  'Synthetic-Dawn': [ramp, noise, ramp],
  'Synthetic-Letters': [text, sparse, text],
};

export const SYNTHETIC_LABELS = Object.keys(FAMILIES);

/** It has no entry point, no imports and no executable section, so it cannot run. */
function fileOf(fillings: Filling[], random: Random): Uint8Array {
  const size = FILE_BYTES.least + random() * (FILE_BYTES.most - FILE_BYTES.least);
  const parts = fillings.map((fill) => ({ fill, weight: 0.5 + random() }));
  const common = { fill: COMMON[Math.floor(random() * COMMON.length)], weight: COMMON_WEIGHT };
  parts.splice(Math.floor(random() * (parts.length + 1)), 0, common);
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const sections = parts.map(({ fill, weight }, i) => ({
    name: `.part${i}`,
    data: fill(Math.round((size * weight) / total), random),
    characteristics: DATA,
  }));
  return buildPe({ sections, fields: { AddressOfEntryPoint: 0 } });
}

export function syntheticFile(label: string, random: Random): Uint8Array {
  return fileOf(FAMILIES[label], random);
}

function entryOf(label: string, name: string, bytes: Uint8Array): Entry {
  const source = memorySource(bytes);
  const path = `${SYNTHETIC_FOLDER}/${label}/${name}.bin`;
  return { path, size: source.size, open: (use) => use(source) };
}

/** A labelled folder of typical files, all distinct, built in memory. */
export function syntheticEntries(seed: number, filesAFamily: number): Entry[] {
  const random = seededRandom(seed);
  return SYNTHETIC_LABELS.flatMap((label) =>
    range(filesAFamily).map((i) => entryOf(label, `sample-${i + 1}`, syntheticFile(label, random))),
  );
}

/**
 * The folder that the Lab offers. An odd file's family can be told only by having seen a copy of
 * it, so a random split scores far higher than a grouped one, as it does on real collections.
 */
export function syntheticDataSet(seed = 1): Entry[] {
  const random = seededRandom(seed);
  const planted = SYNTHETIC_LABELS.flatMap((label) =>
    range(ODD.files).flatMap((i) => {
      const odd = fileOf([oddPattern(random), oddPattern(random)], random);
      // The first two are exact copies, and any further one a near-duplicate.
      const copyOf = (copy: number): Uint8Array =>
        copy < 2 ? odd : odd.slice().fill(copy, odd.length / 2, odd.length / 2 + ODD.patchedBytes);
      return range(ODD.copies).map((copy) =>
        entryOf(label, `odd-${i + 1}-copy-${copy + 1}`, copyOf(copy)),
      );
    }),
  );
  return [...syntheticEntries(seed, TYPICAL_FILES), ...planted];
}
