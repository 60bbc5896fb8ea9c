// The header fields that the detector reads, from a file or from a table's row.
import type { Headers } from './headers.ts';

/** The fields that the public tables of recent malware share, under pefile's names. */
// prettier-ignore
export const HEADER_FIELDS = [
  'Machine', 'NumberOfSections', 'PointerToSymbolTable', 'NumberOfSymbols', 'SizeOfOptionalHeader',
  'Characteristics', 'MajorLinkerVersion', 'MinorLinkerVersion', 'SizeOfCode',
  'SizeOfInitializedData', 'SizeOfUninitializedData', 'AddressOfEntryPoint', 'BaseOfCode',
  'ImageBase', 'SectionAlignment', 'FileAlignment', 'MajorOperatingSystemVersion',
  'MinorOperatingSystemVersion', 'MajorImageVersion', 'MinorImageVersion', 'MajorSubsystemVersion',
  'MinorSubsystemVersion', 'SizeOfImage', 'SizeOfHeaders', 'CheckSum', 'Subsystem',
  'DllCharacteristics', 'SizeOfStackReserve', 'SizeOfHeapReserve', 'SizeOfHeapCommit',
  'LoaderFlags', 'NumberOfRvaAndSizes',
] as const;

export type HeaderField = (typeof HEADER_FIELDS)[number];
export interface HeaderVector extends Record<HeaderField, number> {
  /** Set for a native file that is aligned as .NET files are. A table's row cannot show this. */
  lacksClrHeader?: true;
}

export function pickHeaderFields(fields: Record<HeaderField, number>): HeaderVector {
  const entries = HEADER_FIELDS.map((name) => [name, fields[name]]);
  return Object.fromEntries(entries) as Record<HeaderField, number>;
}

export function headerVector({ coff, optional, directories }: Headers): HeaderVector {
  const fields = { ...coff, ...optional };
  const header = pickHeaderFields(fields);
  return isDotnet(header) && !directories.clr ? { ...header, lacksClrHeader: true } : header;
}

/** The tables have no data directories, but few linkers other than .NET's align sections so. */
const DOTNET_SECTION_ALIGNMENT = 0x2000;

export const isDotnet = (header: HeaderVector): boolean =>
  header.SectionAlignment === DOTNET_SECTION_ALIGNMENT && !header.lacksClrHeader;
