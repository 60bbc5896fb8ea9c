// A native program as Windows would load it. Addresses here are relative to its base.
import { asText, viewOf, wideText } from '../../bytes/bytes.ts';
import { readUnsigned } from '../../formats/pe/headers.ts';
import type { PeLayout } from '../../formats/pe/parse.ts';
import { isExecutable, type Section } from '../../formats/pe/sections.ts';
import { MAX_CODE_SECTIONS, MAX_STRING_CHARACTERS, MIN_STRING_CHARACTERS } from '../limits.ts';
import { UnwindTable } from './unwind-table.ts';

const isPrintable = (byte: number): boolean =>
  (byte >= 0x20 && byte < 0x7f) || byte === 9 || byte === 10 || byte === 13;

/** Only as far as the file has bytes for it. */
export const loadedSize = ({ sections }: PeLayout, fileSize: number): number =>
  sections.reduce(
    (end, { virtualAddress, offset, rawSize }) =>
      Math.min(rawSize, fileSize - offset) > 0
        ? Math.max(end, virtualAddress + Math.min(rawSize, fileSize - offset))
        : end,
    0,
  );

export class Memory {
  readonly bytes: Uint8Array;
  readonly base: number;
  readonly pointerBytes: number;
  readonly code: Section[];
  readonly unwindTable: UnwindTable;
  private readonly view: DataView;

  constructor(
    private readonly layout: PeLayout,
    file: Uint8Array,
  ) {
    this.bytes = new Uint8Array(loadedSize(layout, file.length));
    // Sections that overlap could copy the same bytes thousands of times.
    let room = 2 * file.length;
    for (const { virtualAddress, offset, rawSize } of layout.sections) {
      const stored = file.subarray(offset, offset + rawSize);
      if (stored.length > 0 && (room -= stored.length) >= 0) this.bytes.set(stored, virtualAddress);
    }
    this.view = viewOf(this.bytes);
    this.base = layout.optional.ImageBase;
    this.pointerBytes = layout.format === 'PE32+' ? 8 : 4;
    this.code = layout.sections.filter(isExecutable).slice(0, MAX_CODE_SECTIONS);
    this.unwindTable = new UnwindTable(layout, this);
  }

  /** Undefined for a number that points outside the program. */
  relative(pointer: number): number | undefined {
    const address = pointer - this.base;
    return address >= 0 && address < this.layout.optional.SizeOfImage ? address : undefined;
  }

  codeSectionAt(address: number): Section | undefined {
    if (address >= this.bytes.length) return undefined;
    for (const section of this.code) {
      const distance = address - section.virtualAddress;
      if (distance >= 0 && distance < section.rawSize) return section;
    }
  }

  /** Zero outside the program. */
  uint(address: number, width = 4): number {
    return address >= 0 && address + width <= this.bytes.length
      ? readUnsigned(this.view, address, width)
      : 0;
  }

  pointerAt(address: number): number | undefined {
    return this.relative(this.uint(address, this.pointerBytes));
  }

  textOfLength(address: number, length: number): string | undefined {
    const bytes = this.bytes.subarray(address, address + Math.min(length, MAX_STRING_CHARACTERS));
    return bytes.length > 0 && bytes.every(isPrintable) ? asText(bytes) : undefined;
  }

  /** In ASCII or UTF-16, up to its zero. */
  stringAt(address: number): string | undefined {
    const { bytes } = this;
    const width = bytes[address + 1] === 0 ? 2 : 1;
    const limit = address + width * MAX_STRING_CHARACTERS;
    let end = address;
    while (end < limit && isPrintable(bytes[end]) && (width === 1 || bytes[end + 1] === 0))
      end += width;
    if (end - address < width * MIN_STRING_CHARACTERS || (end < limit && bytes[end] !== 0))
      return undefined;
    return (width === 1 ? asText : wideText)(bytes.subarray(address, end));
  }
}
