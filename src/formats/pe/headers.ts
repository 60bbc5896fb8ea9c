// Reads the DOS, COFF and optional headers, and the data directories.
import { viewOf } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import type { Reader } from '../../bytes/reader.ts';

/** Field widths in bytes, in file order, under pefile's names. A pair is [PE32, PE32+]. */
type Widths = Record<string, number | readonly [number, number]>;

// prettier-ignore
const DOS_FIELDS = {
  e_magic: 2, e_cblp: 2, e_cp: 2, e_crlc: 2, e_cparhdr: 2, e_minalloc: 2, e_maxalloc: 2, e_ss: 2,
  e_sp: 2, e_csum: 2, e_ip: 2, e_cs: 2, e_lfarlc: 2, e_ovno: 2, e_res: 8, e_oemid: 2, e_oeminfo: 2,
  e_res2: 20, e_lfanew: 4,
} as const;

// prettier-ignore
const COFF_FIELDS = {
  Machine: 2, NumberOfSections: 2, TimeDateStamp: 4, PointerToSymbolTable: 4, NumberOfSymbols: 4,
  SizeOfOptionalHeader: 2, Characteristics: 2,
} as const;

// prettier-ignore
const OPTIONAL_FIELDS = {
  Magic: 2, MajorLinkerVersion: 1, MinorLinkerVersion: 1, SizeOfCode: 4, SizeOfInitializedData: 4,
  SizeOfUninitializedData: 4, AddressOfEntryPoint: 4, BaseOfCode: 4, BaseOfData: [4, 0],
  ImageBase: [4, 8], SectionAlignment: 4, FileAlignment: 4, MajorOperatingSystemVersion: 2,
  MinorOperatingSystemVersion: 2, MajorImageVersion: 2, MinorImageVersion: 2,
  MajorSubsystemVersion: 2, MinorSubsystemVersion: 2, Reserved1: 4, SizeOfImage: 4,
  SizeOfHeaders: 4, CheckSum: 4, Subsystem: 2, DllCharacteristics: 2, SizeOfStackReserve: [4, 8],
  SizeOfStackCommit: [4, 8], SizeOfHeapReserve: [4, 8], SizeOfHeapCommit: [4, 8], LoaderFlags: 4,
  NumberOfRvaAndSizes: 4,
} as const;

// prettier-ignore
const DIRECTORY_NAMES = [
  'export', 'import', 'resource', 'exception', 'certificate', 'relocation', 'debug', 'architecture',
  'globalPointer', 'tls', 'loadConfig', 'boundImport', 'importAddress', 'delayImport', 'clr',
  'reserved',
] as const;

const DOS_BYTES = 64;
const SIGNATURE_BYTES = 4;
const COFF_BYTES = 20;
const DIRECTORY_BYTES = 8;
const MZ = 0x5a4d;
const PE = 0x4550;
const FORMATS: Partial<Record<number, { format: Headers['format']; fixedBytes: number }>> = {
  0x10b: { format: 'PE32', fixedBytes: 96 },
  0x20b: { format: 'PE32+', fixedBytes: 112 },
};

export type DirectoryName = (typeof DIRECTORY_NAMES)[number];

export interface Directory {
  /** An RVA; for the certificate table, a file offset. */
  address: number;
  size: number;
}

export interface Headers {
  format: 'PE32' | 'PE32+';
  dos: Record<Exclude<keyof typeof DOS_FIELDS, 'e_res' | 'e_res2'>, number>;
  coff: Record<keyof typeof COFF_FIELDS, number>;
  optional: Record<Exclude<keyof typeof OPTIONAL_FIELDS, 'BaseOfData'>, number> & {
    BaseOfData?: number;
  };
  /** Only those that the file has. */
  directories: Partial<Record<DirectoryName, Directory>>;
}

/** A little-endian unsigned integer of 1, 2, 4 or 8 bytes. */
export function readUnsigned(view: DataView, offset: number, width: number): number {
  if (width === 1) return view.getUint8(offset);
  if (width === 2) return view.getUint16(offset, true);
  const low = view.getUint32(offset, true);
  return width === 4 ? low : low + view.getUint32(offset + 4, true) * 2 ** 32;
}

function readFields<T extends Widths>(
  view: DataView,
  fields: T,
  wide = false,
): Record<keyof T, number> {
  const values: Record<string, number> = {};
  let offset = 0;
  for (const name in fields) {
    const widths: Widths[string] = fields[name];
    const width = typeof widths === 'number' ? widths : widths[Number(wide)];
    if (width > 0 && !name.startsWith('e_res')) values[name] = readUnsigned(view, offset, width);
    offset += width;
  }
  return values as Record<keyof T, number>;
}

function readDirectories(bytes: Uint8Array): Headers['directories'] {
  const view = viewOf(bytes);
  const directories: Headers['directories'] = {};
  DIRECTORY_NAMES.slice(0, Math.floor(bytes.length / DIRECTORY_BYTES)).forEach((name, index) => {
    const address = view.getUint32(index * DIRECTORY_BYTES, true);
    const size = view.getUint32(index * DIRECTORY_BYTES + 4, true);
    if (address !== 0) directories[name] = { address, size };
  });
  return directories;
}

export function optionalHeaderOffset(dos: Headers['dos']): number {
  return dos.e_lfanew + SIGNATURE_BYTES + COFF_BYTES;
}

export function sectionTableOffset({ dos, coff }: Headers): number {
  return optionalHeaderOffset(dos) + coff.SizeOfOptionalHeader;
}

/** Null for a file that is no PE; a DamageError for one that starts as a PE and breaks off. */
export async function readHeaders(reader: Reader): Promise<Headers | null> {
  const start = viewOf(await reader.bytes(0, 2));
  if (start.byteLength < 2 || start.getUint16(0, true) !== MZ) return null;
  const dos = readFields(await reader.view(0, DOS_BYTES), DOS_FIELDS);
  const signature = await reader.view(dos.e_lfanew, SIGNATURE_BYTES);
  if (signature.getUint32(0, true) !== PE) return null;
  const coff = readFields(
    await reader.view(dos.e_lfanew + SIGNATURE_BYTES, COFF_BYTES),
    COFF_FIELDS,
  );

  const offset = optionalHeaderOffset(dos);
  const known = FORMATS[(await reader.view(offset, 2)).getUint16(0, true)];
  if (!known) throw new DamageError('bad-header');
  const { format, fixedBytes } = known;
  const view = await reader.view(offset, fixedBytes);
  const optional = readFields(view, OPTIONAL_FIELDS, format === 'PE32+');
  const count = Math.min(optional.NumberOfRvaAndSizes, DIRECTORY_NAMES.length);
  const directories = readDirectories(
    await reader.bytes(offset + fixedBytes, count * DIRECTORY_BYTES),
  );
  return { format, dos, coff, optional, directories };
}
