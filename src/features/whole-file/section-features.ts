// The features of a PE's sections and overlay.
import { addHashed } from './feature-hasher.ts';
import { partOf, START } from './layout.ts';
import type { PefileImage } from './pefile/image.ts';

const [EXECUTE, READ, WRITE] = [0x2000_0000, 0x4000_0000, 0x8000_0000];

/** pefile's names. It sets a flag if any of its bits is set, so one alignment brings several. */
// prettier-ignore
const FLAGS = Object.entries({
  TYPE_DSECT: 0x1, TYPE_NOLOAD: 0x2, TYPE_GROUP: 0x4, TYPE_NO_PAD: 0x8, TYPE_COPY: 0x10,
  CNT_CODE: 0x20, CNT_INITIALIZED_DATA: 0x40, CNT_UNINITIALIZED_DATA: 0x80, LNK_OTHER: 0x100,
  LNK_INFO: 0x200, LNK_OVER: 0x400, LNK_REMOVE: 0x800, LNK_COMDAT: 0x1000, MEM_PROTECTED: 0x4000,
  NO_DEFER_SPEC_EXC: 0x4000, GPREL: 0x8000, MEM_FARDATA: 0x8000, MEM_SYSHEAP: 0x1_0000,
  MEM_PURGEABLE: 0x2_0000, MEM_16BIT: 0x2_0000, MEM_LOCKED: 0x4_0000, MEM_PRELOAD: 0x8_0000,
  ...Object.fromEntries(
    Array.from({ length: 14 }, (_, power) => [`ALIGN_${2 ** power}BYTES`, (power + 1) << 20]),
  ),
  ALIGN_MASK: 0xf0_0000, LNK_NRELOC_OVFL: 0x100_0000, MEM_DISCARDABLE: 0x200_0000,
  MEM_NOT_CACHED: 0x400_0000, MEM_NOT_PAGED: 0x800_0000, MEM_SHARED: 0x1000_0000,
  MEM_EXECUTE: EXECUTE, MEM_READ: READ, MEM_WRITE: WRITE,
});

function entrySectionName({ sections, headers }: PefileImage): string {
  const entry = headers.optional.AddressOfEntryPoint;
  return (
    sections.findLast(({ start, end }) => start <= entry && entry < end)?.name ||
    (sections.find(({ name, characteristics }) => name && characteristics & EXECUTE)?.name ?? '')
  );
}

/** Those that do not depend on the file's size or its overlay. */
export function setSectionFeatures(
  vector: Float64Array,
  image: PefileImage,
  entropies: number[],
): void {
  const { sections } = image;
  const having = (...flags: number[]): number =>
    sections.filter(({ characteristics }) => flags.every((flag) => characteristics & flag)).length;
  partOf(vector, 'sectionCounts').set([
    sections.length,
    sections.filter(({ rawSize }) => rawSize === 0).length,
    sections.filter(({ name }) => name === '').length,
    having(READ, EXECUTE),
    having(WRITE),
  ]);
  // The authors add a zero to each list before taking its range, so every minimum stays 0.
  vector[START.sectionEntropyRange] = Math.max(0, ...entropies);
  vector[START.sectionFillRange] = Math.max(
    0,
    ...sections.map(({ rawSize, virtualSize }) => rawSize / Math.max(virtualSize, 1)),
  );

  const flagColumns = partOf(vector, 'sectionFlags');
  sections.forEach(({ name, rawSize, virtualSize, characteristics }, i) => {
    addHashed(partOf(vector, 'sectionSizes'), name, rawSize);
    addHashed(partOf(vector, 'sectionVirtualSizes'), name, virtualSize);
    addHashed(partOf(vector, 'sectionEntropies'), name, entropies[i]);
    for (const [flag, bits] of FLAGS) {
      if (characteristics & bits) addHashed(flagColumns, `${name}:${flag}`);
    }
  });
  addHashed(partOf(vector, 'entrySection'), entrySectionName(image));
}

/** The rest, once the vector holds the file's size. The overlay counts as a section in the ranges. */
export function setOverlayFeatures(
  vector: Float64Array,
  { sections }: PefileImage,
  overlay: { size: number; entropy: number },
): void {
  const fileSize = vector[START.size];
  vector.set([overlay.size, overlay.size / fileSize, overlay.entropy], START.overlay);
  vector[START.sectionEntropyRange] = Math.max(vector[START.sectionEntropyRange], overlay.entropy);
  vector[START.sectionShareRange] =
    Math.max(overlay.size, ...sections.map(({ rawSize }) => rawSize)) / fileSize;
}
