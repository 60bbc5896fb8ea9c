// A PE as pefile maps it. The model learnt on pefile's reading, which on odd files is not Windows's.
import type { ByteRange } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { MAX_TABLE_BYTES, type Reader, type Soon } from '../../../bytes/reader.ts';
import { sectionTableOffset, type Headers } from '../../../formats/pe/headers.ts';
import { SECTION_HEADER_BYTES } from '../../../formats/pe/sections.ts';
import type { Warning } from './warnings.ts';

export interface PefileSection {
  name: string;
  virtualSize: number;
  virtualAddress: number;
  rawSize: number;
  pointer: number;
  characteristics: number;
  /** Its bytes in the file. */
  data: ByteRange;
  /** The RVAs that it answers for. */
  start: number;
  end: number;
}

export class PefileImage {
  private readonly mapped: PefileSection[];
  private readonly headerEnd: number;

  constructor(
    readonly reader: Reader,
    readonly size: number,
    readonly headers: Headers,
    /** By address. */
    readonly sections: PefileSection[],
    readonly warnings: Set<Warning>,
  ) {
    this.mapped = sections.filter(({ start, end }) => end > start);
    const count = sections.length > 0 ? headers.coff.NumberOfSections : 0;
    const starts = sections.filter(({ pointer }) => pointer > 0).map(({ data }) => data.offset);
    this.headerEnd = Math.max(
      sectionTableOffset(headers) + count * SECTION_HEADER_BYTES,
      starts.length > 0 ? Math.min(...starts) : 0,
    );
  }

  /** Returns null, for a reader to give up with. */
  warn(warning: Warning): null {
    this.warnings.add(warning);
    return null;
  }

  sectionAt(rva: number): PefileSection | undefined {
    const { mapped } = this;
    let [low, high] = [0, mapped.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (mapped[middle].start <= rva) low = middle + 1;
      else high = middle;
    }
    return low > 0 && rva < mapped[low - 1].end ? mapped[low - 1] : undefined;
  }

  /** Where an RVA lies, and how much can be read there. One in no section passes for an offset. */
  locate(rva: number): ByteRange | null {
    const section = this.sectionAt(rva);
    if (!section)
      return rva >= 0 && rva < this.size ? { offset: rva, size: this.size - rva } : null;
    const distance = rva - section.start;
    const end = Math.min(this.size, section.pointer + section.rawSize);
    const offset = section.data.offset + distance;
    return { offset, size: Math.max(0, end - offset) };
  }

  /** Up to `length` bytes, or null if the RVA is unmapped. */
  bytes(rva: number, length: number): Soon<Uint8Array> | null {
    const place = this.locate(rva);
    if (!place) return null;
    // A read that starts in the headers stops where they end.
    const inHeaders = rva < this.headerEnd && !this.sectionAt(rva);
    const room = Math.min(place.size, MAX_TABLE_BYTES, inHeaders ? this.headerEnd - rva : Infinity);
    return this.reader.bytes(place.offset, Math.min(length, room));
  }

  /** A whole structure, or null and a warning. */
  async structure(rva: number, length: number, unmapped: Warning): Promise<DataView | null> {
    const bytes = await this.bytes(rva, length);
    if (!bytes) return this.warn(unmapped);
    return bytes.length < length ? this.warn('corruptHeader') : viewOf(bytes);
  }

  /** The name at an RVA, with one character for each byte. */
  name(rva: number, most: number): Soon<string> {
    const place = this.locate(rva);
    return place ? this.reader.lookUp(place.offset, Math.min(place.size, most), cutName) : '';
  }
}

function cutName(page: Uint8Array, start: number, most: number): string {
  const end = Math.min(page.length, start + most);
  const codes: number[] = [];
  for (let at = start; at < end && page[at] !== 0; at++) codes.push(page[at]);
  return String.fromCharCode(...codes);
}

/** The 32-bit fields of a structure. */
export function fieldsOf(view: DataView): number[] {
  const fields: number[] = [];
  for (let at = 0; at + 4 <= view.byteLength; at += 4) fields.push(view.getUint32(at, true));
  return fields;
}
