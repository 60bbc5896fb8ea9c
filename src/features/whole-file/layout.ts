// Where each group of EMBER2024's features (version 3) lies in the vector.

export const FEATURE_COUNT = 2568;

/** The index of each group's first feature, in order. */
export const START = {
  size: 0,
  entropy: 1,
  isPe: 2,
  firstBytes: 3,
  byteHistogram: 7,
  byteEntropyHistogram: 263,
  stringCount: 519,
  stringLength: 520,
  stringBytes: 521,
  characterHistogram: 522,
  characterEntropy: 618,
  patterns: 619,
  headerFields: 696,
  fileFlags: 726,
  dllFlags: 742,
  dosFields: 753,
  sectionCounts: 770,
  sectionEntropyRange: 775,
  sectionShareRange: 777,
  sectionFillRange: 779,
  sectionSizes: 781,
  sectionVirtualSizes: 831,
  sectionEntropies: 881,
  sectionFlags: 931,
  entrySection: 981,
  overlay: 991,
  importCount: 994,
  libraryCount: 995,
  libraries: 996,
  imports: 1252,
  hasExports: 2276,
  exports: 2277,
  directories: 2405,
  hasRelocations: 2437,
  hasDynamicRelocations: 2438,
  richCount: 2439,
  richEntries: 2440,
  signature: 2472,
  warnings: 2480,
  warningCount: 2567,
} as const;

export type Group = keyof typeof START;

const STARTS = Object.values(START);

/** One past the group's last feature. */
export function endOf(group: Group): number {
  return STARTS.find((start) => start > START[group]) ?? FEATURE_COUNT;
}

/** A view of the group's features. */
export function partOf(vector: Float64Array, group: Group): Float64Array {
  return vector.subarray(START[group], endOf(group));
}
