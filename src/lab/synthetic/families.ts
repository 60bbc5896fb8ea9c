import { range } from 'd3-array';
import { memorySource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { buildPe, DATA } from '../../samples/writer/build-pe.ts';
import { seededRandom, type Random } from '../../ml/random.ts';
import { noise, ramp, records, sparse, text, waves, type Filling } from './fillings.ts';

export const SYNTHETIC_FOLDER = 'Bytelens synthetic families';

const FILES_A_FAMILY = 24;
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
export function syntheticFile(label: string, random: Random): Uint8Array {
  const size = FILE_BYTES.least + random() * (FILE_BYTES.most - FILE_BYTES.least);
  const parts = FAMILIES[label].map((fill) => ({ fill, weight: 0.5 + random() }));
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

/** A labelled folder of generated files, built in memory. */
export function syntheticEntries(seed = 1, filesAFamily = FILES_A_FAMILY): Entry[] {
  const random = seededRandom(seed);
  return SYNTHETIC_LABELS.flatMap((label) =>
    range(filesAFamily).map((i): Entry => {
      const source = memorySource(syntheticFile(label, random));
      const path = `${SYNTHETIC_FOLDER}/${label}/sample-${i + 1}.bin`;
      return { path, size: source.size, open: (use) => use(source) };
    }),
  );
}
