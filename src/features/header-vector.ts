import type { Headers } from '../formats/pe/headers.ts';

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
export type HeaderVector = Record<HeaderField, number>;

export function headerVector({ coff, optional }: Headers): HeaderVector {
  const fields = { ...coff, ...optional };
  return Object.fromEntries(HEADER_FIELDS.map((name) => [name, fields[name]])) as HeaderVector;
}
