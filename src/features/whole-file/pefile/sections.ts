// Reads the section table as pefile does, with its warnings.
import { viewOf } from '../../../bytes/bytes.ts';
import { utf8, type Reader } from '../../../bytes/reader.ts';
import { MIB } from '../../../common/sizes.ts';
import { sectionTableOffset, type Headers } from '../../../formats/pe/headers.ts';
import { MAX_SECTIONS } from '../../../formats/pe/limits.ts';
import { isExecutable, isWritable, SECTION_HEADER_BYTES } from '../../../formats/pe/sections.ts';
import { fieldsOf, PefileImage, type PefileSection } from './image.ts';
import type { Warning } from './warnings.ts';

const SECTOR_BYTES = 0x200;
const PAGE_BYTES = 0x1000;
const SUSPICIOUS_BYTES = 256 * MIB;
const MAX_FAULTS = 3;
const NATIVE_SUBSYSTEM = 1;

function roundDown(value: number, unit: number): number {
  return unit === 0 ? value : value - (value % unit);
}

function describe(header: Uint8Array, { optional }: Headers, fileSize: number): PefileSection {
  const [, , virtualSize, virtualAddress, rawSize, pointer, , , , characteristics] = fieldsOf(
    viewOf(header),
  );
  const isFlat = optional.SectionAlignment < PAGE_BYTES;
  const offset = isFlat && pointer === virtualAddress ? pointer : roundDown(pointer, SECTOR_BYTES);
  const start = roundDown(
    virtualAddress,
    isFlat ? optional.FileAlignment : optional.SectionAlignment,
  );
  const isCut = offset + rawSize > fileSize;
  return {
    name: utf8
      .decode(header.subarray(0, 8))
      .replace(/^\0+|\0+$|\ufffd/g, '')
      .toLowerCase(),
    virtualSize,
    virtualAddress,
    rawSize,
    pointer,
    characteristics,
    data: { offset, size: Math.max(0, Math.min(rawSize, fileSize - offset)) },
    start,
    end: start + (isCut ? virtualSize : Math.max(rawSize, virtualSize)),
  };
}

function faultsOf(section: PefileSection, { optional }: Headers, fileSize: number): Warning[] {
  const { pointer, rawSize, virtualSize, start } = section;
  const checks: [boolean, Warning][] = [
    [pointer + rawSize > fileSize, 'sectionEndsPastEnd'],
    [roundDown(pointer, SECTOR_BYTES) > fileSize, 'sectionStartsPastEnd'],
    [virtualSize > SUSPICIOUS_BYTES, 'suspiciousSection'],
    [start > SUSPICIOUS_BYTES, 'suspiciousSection'],
    [roundDown(pointer, optional.FileAlignment) !== pointer, 'sectionMisaligned'],
  ];
  return checks.filter(([holds]) => holds).map(([, warning]) => warning);
}

export function isWritableCode(section: PefileSection): boolean {
  const named = { ...section, offset: section.data.offset };
  return isWritable(named) && isExecutable(named);
}

function checkHeaders(image: PefileImage): void {
  const { coff, optional } = image.headers;
  const { AddressOfEntryPoint: entry, FileAlignment, SectionAlignment } = optional;
  if (entry < optional.SizeOfHeaders) image.warn('entryInHeaders');
  if (!image.sectionAt(entry)) image.warn('entryOutsideSections');
  else if (image.locate(entry)!.offset > image.size) image.warn('entryOutsideFile');
  if (optional.NumberOfRvaAndSizes > 16) image.warn('tooManyDirectories');
  if (image.sections.length === 0) return;
  if (image.sections.length === MAX_SECTIONS && coff.NumberOfSections > MAX_SECTIONS) {
    image.warn('tooManySections');
  }
  if (FileAlignment >= SECTOR_BYTES && FileAlignment & (FileAlignment - 1)) {
    image.warn('fileAlignment');
  }
  if (SectionAlignment < PAGE_BYTES && SectionAlignment !== FileAlignment) {
    image.warn('sectionAlignment');
  }
}

export async function mapImage(
  reader: Reader,
  size: number,
  headers: Headers,
): Promise<PefileImage> {
  const count = Math.min(headers.coff.NumberOfSections, MAX_SECTIONS);
  const table = await reader.bytes(sectionTableOffset(headers), count * SECTION_HEADER_BYTES);
  const warnings = new Set<Warning>();
  const sections: PefileSection[] = [];
  for (let i = 0; i < count; i++) {
    const header = table.subarray(i * SECTION_HEADER_BYTES, (i + 1) * SECTION_HEADER_BYTES);
    if (header.length < SECTION_HEADER_BYTES || header.every((byte) => byte === 0)) {
      warnings.add(
        header.length < SECTION_HEADER_BYTES ? 'missingSectionHeader' : 'blankSectionHeader',
      );
      break;
    }
    const section = describe(header, headers, size);
    const faults = faultsOf(section, headers, size);
    for (const fault of faults) warnings.add(fault);
    if (faults.length >= MAX_FAULTS) {
      warnings.add('sectionsAbandoned');
      break;
    }
    const isDriverPage = section.name === 'page' && headers.optional.Subsystem === NATIVE_SUBSYSTEM;
    if (isWritableCode(section) && !isDriverPage) warnings.add('writableCode');
    sections.push(section);
  }

  sections.sort((a, b) => a.virtualAddress - b.virtualAddress);
  sections.forEach((section, i) => {
    const next = sections[i + 1]?.virtualAddress;
    if (next > section.virtualAddress) section.end = Math.min(section.end, next);
  });
  const image = new PefileImage(reader, size, headers, sections, warnings);
  checkHeaders(image);
  return image;
}
