// Maps a program's virtual addresses to its bytes.
import { DamageError } from '../../bytes/damage.ts';
import type { NameList } from './name-list.ts';
import { type Reader, type Soon, MAX_NAME_BYTES } from '../../bytes/reader.ts';
import type { Section } from './sections.ts';

/** Reads by relative virtual address, as the program would see itself once loaded. */
export class Image {
  private readonly byAddress: Section[];

  constructor(
    private readonly reader: Reader,
    sections: Section[],
  ) {
    this.byAddress = sections
      .filter((section) => section.virtualSize + section.rawSize > 0)
      .sort((a, b) => a.virtualAddress - b.virtualAddress);
  }

  /** The file offset of an RVA, `'zeros'` in a section's zero-filled tail, or null if unmapped. */
  locate(rva: number): number | 'zeros' | null {
    if (rva < 0) return null;
    const section = this.lastSectionAtOrBefore(rva);
    // The headers are mapped as they lie, and EFI images keep directories there.
    if (!section) return rva;
    const distance = rva - section.virtualAddress;
    if (distance < section.rawSize) return section.offset + distance;
    return distance < section.virtualSize ? 'zeros' : null;
  }

  view(rva: number, length: number): Soon<DataView> {
    const offset = this.mapped(rva);
    if (offset === 'zeros') return new DataView(new ArrayBuffer(length));
    return this.reader.view(offset, length);
  }

  text(rva: number): Soon<string> {
    const offset = this.mapped(rva);
    return offset === 'zeros' ? '' : this.reader.text(offset);
  }

  copyName(rva: number, names: NameList): Soon<void> {
    const offset = this.mapped(rva);
    if (offset === 'zeros') return names.push('');
    return this.reader.lookUp(offset, MAX_NAME_BYTES, names.copy);
  }

  private mapped(rva: number): number | 'zeros' {
    const offset = this.locate(rva);
    if (offset === null) throw new DamageError('bad-pointer');
    return offset;
  }

  private lastSectionAtOrBefore(rva: number): Section | undefined {
    let low = 0;
    let high = this.byAddress.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.byAddress[middle].virtualAddress <= rva) low = middle + 1;
      else high = middle;
    }
    return this.byAddress[low - 1];
  }
}
