// Reads the section table.
import { viewOf } from '../../bytes/bytes.ts';
import { sectionTableOffset, type Headers } from './headers.ts';
import { MAX_SECTIONS } from './limits.ts';
import { textUpToZero, type Reader, MAX_NAME_BYTES } from '../../bytes/reader.ts';

export const SECTION_HEADER_BYTES = 40;
export const SYMBOL_BYTES = 18;
const SECTOR_BYTES = 0x200;
const PAGE_BYTES = 0x1000;

const SECTION_FLAGS = { execute: 0x2000_0000, read: 0x4000_0000, write: 0x8000_0000 };

export interface Section {
  name: string;
  virtualAddress: number;
  virtualSize: number;
  /** Where Windows reads it from, which can lie just before the header's PointerToRawData. */
  offset: number;
  rawSize: number;
  characteristics: number;
}

/** The COFF string table follows the symbols. */
export function stringTableOffset({ coff }: Headers): number {
  return coff.PointerToSymbolTable + coff.NumberOfSymbols * SYMBOL_BYTES;
}

/** MinGW keeps names longer than eight bytes in the string table and writes `/offset` instead. */
async function resolveName(reader: Reader, headers: Headers, name: string): Promise<string> {
  if (!/^\/\d+$/.test(name) || headers.coff.PointerToSymbolTable === 0) return name;
  const offset = stringTableOffset(headers) + Number(name.slice(1));
  return textUpToZero(await reader.bytes(offset, MAX_NAME_BYTES)) || name;
}

/** The loader rounds the pointer down to a sector, unless the file is mapped as it lies. */
function loadedOffset(headers: Headers, pointer: number, virtualAddress: number): number {
  const flat = headers.optional.SectionAlignment < PAGE_BYTES && pointer === virtualAddress;
  return flat ? pointer : pointer - (pointer % SECTOR_BYTES);
}

/** As many of the declared sections as the file holds, up to the ceiling. */
export async function readSections(reader: Reader, headers: Headers): Promise<Section[]> {
  const declared = Math.min(headers.coff.NumberOfSections, MAX_SECTIONS);
  const table = await reader.bytes(sectionTableOffset(headers), declared * SECTION_HEADER_BYTES);
  const view = viewOf(table);
  const sections: Section[] = [];
  for (let at = 0; at + SECTION_HEADER_BYTES <= table.length; at += SECTION_HEADER_BYTES) {
    const virtualAddress = view.getUint32(at + 12, true);
    sections.push({
      name: await resolveName(reader, headers, textUpToZero(table.subarray(at, at + 8))),
      virtualAddress,
      virtualSize: view.getUint32(at + 8, true),
      offset: loadedOffset(headers, view.getUint32(at + 20, true), virtualAddress),
      rawSize: view.getUint32(at + 16, true),
      characteristics: view.getUint32(at + 36, true),
    });
  }
  return sections;
}

/** "r-x" for code. */
export function sectionAccess({ characteristics }: Section): string {
  const { read, write, execute } = SECTION_FLAGS;
  return [read, write, execute]
    .map((flag, i) => (characteristics & flag ? 'rwx'[i] : '-'))
    .join('');
}

export function isExecutable(section: Section): boolean {
  return (section.characteristics & SECTION_FLAGS.execute) !== 0;
}

export function isWritable(section: Section): boolean {
  return (section.characteristics & SECTION_FLAGS.write) !== 0;
}
