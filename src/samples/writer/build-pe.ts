// Writes inert PE files, for the training samples and the tests. It shares no code with the parser,
// so one cannot hide the other's mistakes.

export interface SectionSpec {
  name: string;
  data: Uint8Array;
  virtualSize?: number;
  characteristics?: number;
}

/** Byte offset from the PE signature, and width, of the fields that a spec may set. */
// prettier-ignore
const FIELDS = {
  Machine: [4, 2], NumberOfSections: [6, 2], TimeDateStamp: [8, 4], PointerToSymbolTable: [12, 4],
  NumberOfSymbols: [16, 4], SizeOfOptionalHeader: [20, 2], Characteristics: [22, 2], Magic: [24, 2],
  MajorLinkerVersion: [26, 1], MinorLinkerVersion: [27, 1], SizeOfCode: [28, 4],
  SizeOfInitializedData: [32, 4], SizeOfUninitializedData: [36, 4], AddressOfEntryPoint: [40, 4],
  BaseOfCode: [44, 4], SectionAlignment: [56, 4], FileAlignment: [60, 4],
  MajorOperatingSystemVersion: [64, 2], MajorImageVersion: [68, 2], MajorSubsystemVersion: [72, 2],
  SizeOfImage: [80, 4], SizeOfHeaders: [84, 4], CheckSum: [88, 4], Subsystem: [92, 2],
  DllCharacteristics: [94, 2],
} as const;

export interface PeSpec {
  /** PE32+ for x64; otherwise PE32 for x86. */
  wide?: boolean;
  fields?: Partial<Record<keyof typeof FIELDS, number>>;
  sections?: SectionSpec[];
  /** [address, size] by directory index. */
  directories?: Record<number, [number, number]>;
  /** Follows the last section. */
  trailer?: Uint8Array;
}

export const IMAGE_BASE = 0x40_0000;
export const FIRST_SECTION_RVA = 0x1000;
export const HEADER_BYTES = 0x400;
export const CODE = 0x6000_0020;
export const DATA = 0x4000_0040;
const PE_OFFSET = 0x80;
const FILE_ALIGNMENT = 0x200;
const SECTION_ALIGNMENT = 0x1000;

function align(size: number, unit: number): number {
  return Math.ceil(size / unit) * unit;
}

export function concat(...parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

/** Little-endian integers of `width` bytes each. */
export function words(width: number, values: (number | bigint)[]): Uint8Array {
  return Uint8Array.from({ length: width * values.length }, (_, i) =>
    Number((BigInt(values[Math.floor(i / width)]) >> BigInt(8 * (i % width))) & 0xffn),
  );
}

export function ascii(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function buildPe(spec: PeSpec = {}): Uint8Array {
  const { wide = false, directories = {}, trailer = new Uint8Array() } = spec;
  const { sections = [{ name: '.text', data: new Uint8Array(FILE_ALIGNMENT).fill(0xcc) }] } = spec;
  const header = new Uint8Array(HEADER_BYTES);
  const put = (offset: number, width: number, ...values: number[]): void =>
    header.set(words(width, values), PE_OFFSET + offset);
  header.set(ascii('MZ'));
  header.set(words(4, [PE_OFFSET]), 0x3c);
  header.set(ascii('PE'), PE_OFFSET);

  const optionalBytes = wide ? 240 : 224;
  let [rva, offset] = [FIRST_SECTION_RVA, HEADER_BYTES];
  const bodies = sections.map(({ name, data, virtualSize = data.length, characteristics }, i) => {
    const rawSize = align(data.length, FILE_ALIGNMENT);
    const at = 24 + optionalBytes + 40 * i;
    header.set(ascii(name), PE_OFFSET + at);
    put(at + 8, 4, virtualSize, rva, rawSize, rawSize && offset);
    put(at + 36, 4, characteristics ?? (i === 0 ? CODE : DATA));
    rva += align(Math.max(virtualSize, rawSize), SECTION_ALIGNMENT);
    offset += rawSize;
    return concat(data, new Uint8Array(rawSize - data.length));
  });

  const fields: PeSpec['fields'] = {
    Machine: wide ? 0x8664 : 0x14c,
    NumberOfSections: sections.length,
    SizeOfOptionalHeader: optionalBytes,
    Characteristics: wide ? 0x22 : 0x102,
    Magic: wide ? 0x20b : 0x10b,
    MajorLinkerVersion: 14,
    SizeOfCode: bodies[0]?.length ?? 0,
    SizeOfInitializedData: offset - HEADER_BYTES - (bodies[0]?.length ?? 0),
    AddressOfEntryPoint: FIRST_SECTION_RVA,
    BaseOfCode: FIRST_SECTION_RVA,
    SectionAlignment: SECTION_ALIGNMENT,
    FileAlignment: FILE_ALIGNMENT,
    MajorOperatingSystemVersion: 6,
    MajorSubsystemVersion: 6,
    SizeOfImage: rva,
    SizeOfHeaders: HEADER_BYTES,
    Subsystem: 3,
    DllCharacteristics: wide ? 0x8160 : 0x8140,
    ...spec.fields,
  };
  for (const [name, value] of Object.entries(fields)) {
    const [at, width] = FIELDS[name as keyof typeof FIELDS];
    put(at, width, value);
  }
  const pointer = wide ? 8 : 4;
  put(56 - pointer, pointer, IMAGE_BASE);
  put(96, pointer, 0x10_0000, 0x1000, 0x10_0000, 0x1000);
  put(100 + 4 * pointer, 4, 16);
  for (const [index, entry] of Object.entries(directories)) {
    put(104 + 4 * pointer + 8 * Number(index), 4, ...entry);
  }
  return concat(header, ...bodies, trailer);
}
