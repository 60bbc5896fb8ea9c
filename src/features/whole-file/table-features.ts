// The features that come from a PE's headers and tables.
import type { Headers } from '../../formats/pe/headers.ts';
import { addHashed, countHashed } from './feature-hasher.ts';
import { partOf, START } from './layout.ts';
import type { PefileReading } from './pefile/read.ts';

// A category is a place in these lists. ALPHA64 is there twice, and pefile gives its second name.
// prettier-ignore
const MACHINES = [
  0, 0x14c, 0x162, 0x166, 0x168, 0x169, 0x184, 0x1a2, 0x1a3, 0x1a4, 0x1a6, 0x1a8, 0x1c0, 0x1c2,
  0x1c4, 0x1d3, 0x1f0, 0x1f1, 0x200, 0x266, 0x284, 0x284, 0x366, 0x466, 0x520, 0xcef, 0xebc, 0x5032,
  0x5064, 0x5128, 0x6232, 0x6264, 0x8664, 0x9041, 0xaa64, 0xc0ee,
];
const SUBSYSTEMS = [0, 1, 2, 3, 5, 7, 8, 9, 10, 11, 12, 13, 14, 16];
const FIRST_DLL_FLAG = 5;

// prettier-ignore
const HEADER_FIELDS = [
  'TimeDateStamp', 'NumberOfSections', 'NumberOfSymbols', 'SizeOfOptionalHeader',
  'PointerToSymbolTable', 'Machine', 'Subsystem', 'MajorImageVersion', 'MinorImageVersion',
  'MajorLinkerVersion', 'MinorLinkerVersion', 'MajorOperatingSystemVersion',
  'MinorOperatingSystemVersion', 'MajorSubsystemVersion', 'MinorSubsystemVersion', 'SizeOfCode',
  'SizeOfHeaders', 'SizeOfImage', 'SizeOfInitializedData', 'SizeOfUninitializedData',
  'SizeOfStackReserve', 'SizeOfStackCommit', 'SizeOfHeapReserve', 'SizeOfHeapCommit',
  'AddressOfEntryPoint', 'BaseOfCode', 'ImageBase', 'SectionAlignment', 'CheckSum',
  'NumberOfRvaAndSizes',
] as const;

export function headerFeature(field: (typeof HEADER_FIELDS)[number]): number {
  return START.headerFields + HEADER_FIELDS.indexOf(field);
}

function setBits(flags: Float64Array, bits: number): void {
  flags.forEach((_, bit) => (flags[bit] = (bits >> bit) & 1));
}

function setHeaders(vector: Float64Array, { dos, coff, optional }: Headers): void {
  const isCoff = (name: string): name is keyof typeof coff => name in coff;
  HEADER_FIELDS.forEach((name, i) => {
    vector[START.headerFields + i] = isCoff(name) ? coff[name] : optional[name];
  });
  vector[headerFeature('Machine')] = Math.max(0, MACHINES.lastIndexOf(coff.Machine));
  vector[headerFeature('Subsystem')] = Math.max(0, SUBSYSTEMS.indexOf(optional.Subsystem));
  setBits(partOf(vector, 'fileFlags'), coff.Characteristics);
  setBits(partOf(vector, 'dllFlags'), optional.DllCharacteristics >> FIRST_DLL_FLAG);
  vector.set(Object.values(dos), START.dosFields);
}

function setImports(vector: Float64Array, { libraries }: PefileReading): void {
  // A library that is listed twice keeps only its last list.
  const byName = new Map(libraries.map(({ dll, functions }) => [dll, functions]));
  const names = new Set([...byName.keys()].map((dll) => dll.toLowerCase()));
  vector[START.libraryCount] = names.size;
  for (const name of names) countHashed(partOf(vector, 'libraries'), name);
  const columns = partOf(vector, 'imports');
  for (const [dll, functions] of byName) {
    vector[START.importCount] += functions.length;
    const prefix = `${dll.toLowerCase()}:`;
    for (const name of functions) countHashed(columns, prefix + name);
  }
}

export function setTableFeatures(vector: Float64Array, reading: PefileReading): void {
  const { image, exports, directories, rich } = reading;
  setHeaders(vector, image.headers);
  setImports(vector, reading);

  const exportColumns = partOf(vector, 'exports');
  // Meant as the number of exports, but the authors count the columns.
  if (exports.length > 0) vector[START.hasExports] = exportColumns.length;
  for (const name of exports) addHashed(exportColumns, name);

  // The authors' loop stops one short of the last directory.
  vector.set(
    directories.slice(0, -1).flatMap(({ size, address }) => [size, address]),
    START.directories,
  );
  vector[START.hasRelocations] = +reading.hasRelocations;
  vector[START.hasDynamicRelocations] = +reading.hasDynamicRelocations;

  vector[START.richCount] = rich.length >> 1;
  const richColumns = partOf(vector, 'richEntries');
  for (let i = 0; i + 1 < rich.length; i += 2) addHashed(richColumns, `${rich[i]}`, rich[i + 1]);
}
