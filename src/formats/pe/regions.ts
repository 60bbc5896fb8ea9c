// What lies where in a PE file, and how long it should be.
import { viewOf } from '../../bytes/bytes.ts';
import { sectionTableOffset, type Headers } from './headers.ts';
import type { Reader } from '../../bytes/reader.ts';
import { SECTION_HEADER_BYTES, stringTableOffset, type Section } from './sections.ts';

/** The certificate table is aligned to eight bytes, and the gap before it is no overlay. */
export const ALIGNMENT_BYTES = 8;

export interface Region {
  kind: 'headers' | 'section' | 'symbols' | 'certificates' | 'overlay';
  name: string;
  offset: number;
  size: number;
}

function sectionTableEnd(headers: Headers): number {
  return sectionTableOffset(headers) + headers.coff.NumberOfSections * SECTION_HEADER_BYTES;
}

/** The least size that holds all that the headers promise. Padding may be missing. */
export function expectedSize(headers: Headers, sections: Section[], isSigned: boolean): number {
  const { certificate } = headers.directories;
  return Math.max(
    sectionTableEnd(headers),
    isSigned && certificate?.size ? certificate.address + certificate.size : 0,
    ...sections
      .filter(({ rawSize }) => rawSize > 0)
      .map(
        ({ offset, rawSize, virtualSize }) => offset + Math.min(rawSize, virtualSize || rawSize),
      ),
  );
}

/** The tables that may follow the last section, in file order. */
async function trailingTables(reader: Reader, headers: Headers): Promise<Region[]> {
  const tables: Region[] = [];
  const offset = headers.coff.PointerToSymbolTable;
  if (offset > 0) {
    const strings = stringTableOffset(headers);
    const length = await reader.bytes(strings, 4);
    const end = strings + (length.length === 4 ? viewOf(length).getUint32(0, true) : 0);
    tables.push({ kind: 'symbols', name: 'Symbols', offset, size: end - offset });
  }
  const { certificate } = headers.directories;
  if (certificate) {
    const { address, size } = certificate;
    tables.push({ kind: 'certificates', name: 'Certificates', offset: address, size });
  }
  return tables.sort((a, b) => a.offset - b.offset);
}

/** What lies where in the file, in file order and cut to its size. */
export async function mapRegions(
  reader: Reader,
  headers: Headers,
  sections: Section[],
  fileSize: number,
): Promise<Region[]> {
  const stored = sections
    .filter(({ rawSize }) => rawSize > 0)
    .map(({ name, offset, rawSize }): Region => ({ kind: 'section', name, offset, size: rawSize }))
    .sort((a, b) => a.offset - b.offset);
  const headerSize = stored[0]?.offset || sectionTableEnd(headers);
  const regions: Region[] = [
    { kind: 'headers', name: 'Headers', offset: 0, size: headerSize },
    ...stored,
  ];

  let end = Math.max(...regions.map(({ offset, size }) => offset + size));
  const addOverlay = (until: number): void => {
    regions.push({ kind: 'overlay', name: 'Overlay', offset: end, size: until - end });
  };
  for (const table of await trailingTables(reader, headers)) {
    if (table.offset < end) continue;
    if (table.offset - end >= ALIGNMENT_BYTES) addOverlay(table.offset);
    regions.push(table);
    end = table.offset + table.size;
  }
  addOverlay(fileSize);
  return regions
    .map((region) => ({ ...region, size: Math.min(region.size, fileSize - region.offset) }))
    .filter(({ size }) => size > 0);
}

export function regionAt(regions: Region[], offset: number): Region | undefined {
  return regions.findLast(
    (region) => region.offset <= offset && offset < region.offset + region.size,
  );
}
