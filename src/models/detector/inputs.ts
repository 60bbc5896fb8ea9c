// What the detector's models see of a header. Not `CheckSum`, which any signing tool fills in.
import { isDotnet, type HeaderField, type HeaderVector } from '../../formats/pe/header-vector.ts';
import { kindOf, MACHINE, SUBSYSTEM } from '../../formats/pe/kind.ts';
import { KIB } from '../../common/sizes.ts';

/** Changed inputs mean a new id, and a model trained on the old ones is refused. */
export const INPUTS_ID = 'header-inputs@3';

/** One position of the network's input: an amount on a log scale, or up to eight flags. */
export type Input =
  { amount(header: HeaderVector): number } | { flags(header: HeaderVector): boolean[] };

const PAGE = 4 * KIB;
const SECTOR = 512;
const DEFAULT_HEAP = 1024 * KIB;
const ALL_DIRECTORIES = 16;
/** MinGW, Go, and the Microsoft linkers and .NET compilers that are most in use. */
const COMMON_LINKERS = [2, 3, 6, 8, 11, 14, 48];
const DELPHI_LINKER = { major: 2, minor: 25 };
/** The linkers' defaults for 32-bit and 64-bit programs and DLLs, and those of Windows itself. */
const COMMON_BASES = [
  0x40_0000, 0x1000_0000, 0x1_4000_0000, 0x1_8000_0000, 0x100_0000, 0x1_0000_0000,
];

const logRatio = (part: number, whole: number): number => Math.log((part + 1) / (whole + 1));
const field = (name: HeaderField): Input => ({ amount: (h) => Math.log1p(h[name]) });
const ratio = (part: HeaderField, whole: HeaderField): Input => ({
  amount: (h) => logRatio(h[part], h[whole]),
});
const version = (major: HeaderField, minor: HeaderField): Input => ({
  amount: (h) => Math.log1p(h[major] + Math.min(h[minor], 9) / 10),
});
const bits = (name: HeaderField, positions: number[]): Input => ({
  flags: (h) => positions.map((bit) => ((h[name] >>> bit) & 1) === 1),
});

/** The image's size less the code and data that the header declares. */
export const undeclaredSize = (h: HeaderVector): number =>
  h.SizeOfImage - h.SizeOfCode - h.SizeOfInitializedData - h.SizeOfUninitializedData;

/** 0 at the start of the code and 1 at its end. */
export const entryPlace = (h: HeaderVector): number =>
  (h.AddressOfEntryPoint - h.BaseOfCode) / Math.max(1, h.SizeOfCode);

/** Signed amounts go through asinh, which is a log scale on both sides of 0. */
export const INPUTS: Input[] = [
  {
    flags: (h) => [
      h.Machine === MACHINE.x64,
      h.Subsystem === SUBSYSTEM.windows,
      isDotnet(h),
      kindOf(h) === 'dll',
      h.PointerToSymbolTable > 0,
      h.FileAlignment === SECTOR,
      h.FileAlignment === PAGE,
      h.NumberOfRvaAndSizes !== ALL_DIRECTORIES || h.LoaderFlags !== 0,
    ],
  },
  bits('Characteristics', [0, 2, 3, 5, 7, 8, 9]),
  bits('DllCharacteristics', [5, 6, 7, 8, 10, 12, 14, 15]),
  {
    flags: ({ MajorLinkerVersion: major, MinorLinkerVersion: minor }) => [
      ...COMMON_LINKERS.map((linker) => major === linker),
      major === DELPHI_LINKER.major && minor === DELPHI_LINKER.minor,
    ],
  },
  field('MajorLinkerVersion'),
  field('MinorLinkerVersion'),
  version('MajorOperatingSystemVersion', 'MinorOperatingSystemVersion'),
  version('MajorSubsystemVersion', 'MinorSubsystemVersion'),
  version('MajorImageVersion', 'MinorImageVersion'),
  field('NumberOfSections'),
  field('SizeOfHeaders'),
  field('BaseOfCode'),
  field('SizeOfUninitializedData'),
  field('SizeOfInitializedData'),
  field('SizeOfCode'),
  field('SizeOfImage'),
  ratio('SizeOfCode', 'SizeOfImage'),
  ratio('SizeOfInitializedData', 'SizeOfImage'),
  ratio('SizeOfCode', 'SizeOfInitializedData'),
  { amount: (h) => Math.asinh(undeclaredSize(h) / PAGE) },
  { amount: (h) => Math.asinh((10 * undeclaredSize(h)) / (h.SizeOfImage + 1)) },
  field('AddressOfEntryPoint'),
  { amount: (h) => Math.asinh(entryPlace(h)) },
  { amount: (h) => Math.asinh((h.BaseOfCode + h.SizeOfCode - h.AddressOfEntryPoint) / SECTOR) },
  ratio('AddressOfEntryPoint', 'SizeOfImage'),
  {
    flags: (h) => [
      h.AddressOfEntryPoint === 0,
      entryPlace(h) > 1,
      entryPlace(h) < 0,
      undeclaredSize(h) < 0,
      h.SizeOfUninitializedData > 0,
    ],
  },
  field('ImageBase'),
  {
    flags: (h) => [
      ...COMMON_BASES.map((base) => h.ImageBase === base),
      h.SizeOfHeapReserve === DEFAULT_HEAP,
      h.SizeOfHeapCommit === PAGE,
    ],
  },
  field('SizeOfStackReserve'),
  field('NumberOfSymbols'),
];

/** The inputs as plain numbers, for the trees. */
export function inputValues(header: HeaderVector): Float32Array {
  const values: number[] = [];
  for (const input of INPUTS) {
    if ('amount' in input) values.push(input.amount(header));
    else for (const flag of input.flags(header)) values.push(Number(flag));
  }
  return Float32Array.from(values);
}
