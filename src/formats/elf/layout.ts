// The tables of an ELF file: its segments, its sections, and what it needs from libraries.
import { max } from 'd3-array';
import { endOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError, damageOnly, type DamagedPart } from '../../bytes/damage.ts';
import type { Gap } from '../finding.ts';
import { MAX_IMPORTS, MAX_LIBRARIES } from '../native/limits.ts';
import type { NativeProgram } from '../native/program.ts';
import { nameAt, offsetOfAddress, readTable, type Mapped } from '../native/tables.ts';

const SEGMENT = { load: 1, dynamic: 2 };
const SECTION = { symbols: 2, noBits: 8, dynamicSymbols: 11 };
const DYNAMIC = { end: 0, needed: 1, names: 5, symbols: 6, namesSize: 10 };
const WRITABLE = 2;
// prettier-ignore
const PROCESSORS: Partial<Record<number, string>> = {
  3: 'x86', 8: 'MIPS', 20: 'PowerPC', 21: 'PowerPC 64', 22: 'IBM Z', 40: 'ARM', 62: 'x64', 183: 'ARM64',
  243: 'RISC-V', 247: 'BPF', 258: 'LoongArch',
};

interface Table {
  offset: number;
  rowBytes: number;
  count: number;
}

export interface ElfHeader {
  is64: boolean;
  isLittleEndian: boolean;
  processor: string;
  segments: Table;
  sections: Table;
  /** The index of the section that holds the sections' names. */
  namesIndex: number;
}

type Segment = Mapped & { type: number; isWritable: boolean };
type Section = ByteRange & { nameAt: number; type: number };

const word = (cursor: Cursor, { is64 }: Pick<ElfHeader, 'is64'>): number =>
  is64 ? cursor.uint64() : cursor.uint32();
export const rangeOf = ({ offset, rowBytes, count }: Table): ByteRange => ({
  offset,
  size: rowBytes * count,
});

export function parseHeader(head: Uint8Array): ElfHeader {
  const form = { is64: head[4] === 2, isLittleEndian: head[5] !== 2 };
  const cursor = new Cursor(head, 0, form.isLittleEndian);
  cursor.skip(18);
  const machine = cursor.uint16();
  cursor.skip(4);
  const [, segmentsAt, sectionsAt] = [0, 1, 2].map(() => word(cursor, form));
  cursor.skip(6);
  const table = (offset: number): Table => ({
    offset,
    rowBytes: cursor.uint16(),
    count: cursor.uint16(),
  });
  return {
    ...form,
    processor: PROCESSORS[machine] ?? 'another processor',
    segments: table(segmentsAt),
    sections: table(sectionsAt),
    namesIndex: cursor.uint16(),
  };
}

class ElfReader {
  constructor(
    private readonly source: ByteSource,
    private readonly header: ElfHeader,
  ) {}

  private async rows<Row>(table: Table, parse: (cursor: Cursor) => Row): Promise<Row[]> {
    const bytes = await readTable(this.source, rangeOf(table));
    return Array.from({ length: table.count }, (_, i) =>
      parse(new Cursor(bytes, i * table.rowBytes, this.header.isLittleEndian)),
    );
  }

  private words(cursor: Cursor, count: number): number[] {
    return Array.from({ length: count }, () => word(cursor, this.header));
  }

  private tableIn({ offset, size }: ByteRange, rowBytes: number): Table {
    return { offset, rowBytes, count: Math.floor(size / rowBytes) };
  }

  segments(): Promise<Segment[]> {
    return this.rows(this.header.segments, (cursor) => {
      const type = cursor.uint32();
      const earlyFlags = this.header.is64 ? cursor.uint32() : null;
      const [offset, address, , size] = this.words(cursor, 5);
      return {
        type,
        offset,
        address,
        size,
        isWritable: ((earlyFlags ?? cursor.uint32()) & WRITABLE) !== 0,
      };
    });
  }

  async sections(): Promise<(Section & { name: string })[]> {
    const sections = await this.rows(this.header.sections, (cursor) => {
      const [nameAt, type] = [cursor.uint32(), cursor.uint32()];
      const [, , offset, size] = this.words(cursor, 4);
      return { nameAt, type, offset, size: type === SECTION.noBits ? 0 : size };
    });
    const names = await readTable(
      this.source,
      sections[this.header.namesIndex] ?? { offset: 0, size: 0 },
    );
    return sections.map((section) => ({ ...section, name: nameAt(names, section.nameAt) }));
  }

  /** By the dynamic segment, which the loader uses, since a file runs as well without sections. */
  async needs(
    segments: Segment[],
    sections: Section[],
  ): Promise<Pick<NativeProgram, 'libraries' | 'imports'>> {
    const dynamic = segments.find(({ type, size }) => type === SEGMENT.dynamic && size > 0);
    if (!dynamic) return { libraries: [], imports: [] };
    const { is64 } = this.header;
    const rows = await this.rows(this.tableIn(dynamic, is64 ? 16 : 8), (cursor) =>
      this.words(cursor, 2),
    );
    const end = rows.findIndex(([tag]) => tag === DYNAMIC.end);
    const valuesOf = (wanted: number): number[] =>
      rows
        .slice(0, end < 0 ? undefined : end)
        .flatMap(([tag, value]) => (tag === wanted ? value : []));
    const loaded = segments.filter(({ type }) => type === SEGMENT.load);
    const offsetOf = (tag: number): number => {
      const offset = offsetOfAddress(loaded, valuesOf(tag)[0]);
      if (offset === null) throw new DamageError('bad-pointer');
      return offset;
    };
    const [namesAt, symbolsAt] = [offsetOf(DYNAMIC.names), offsetOf(DYNAMIC.symbols)];
    const names = await readTable(this.source, {
      offset: namesAt,
      size: valuesOf(DYNAMIC.namesSize)[0] ?? 0,
    });
    // The segment states no count of symbols, but linkers put their names right behind them.
    const symbols = sections.find(({ type }) => type === SECTION.dynamicSymbols) ?? {
      offset: symbolsAt,
      size: Math.max(0, namesAt - symbolsAt),
    };
    const imports = await this.rows(this.tableIn(symbols, is64 ? 24 : 16), (cursor) => {
      const at = cursor.uint32();
      cursor.skip(is64 ? 2 : 10);
      return cursor.uint16() === 0 ? at : 0;
    });
    const named = (places: number[], most: number): string[] =>
      places
        .filter(Boolean)
        .slice(0, most)
        .map((at) => nameAt(names, at));
    return {
      libraries: named(valuesOf(DYNAMIC.needed), MAX_LIBRARIES),
      imports: named(imports, MAX_IMPORTS),
    };
  }
}

/** A damaged table is a gap, and the others are still read. */
export async function readLayout(source: ByteSource, header: ElfHeader): Promise<NativeProgram> {
  const reader = new ElfReader(source, header);
  const gaps: Gap[] = [];
  const attempt = <T>(part: DamagedPart, reading: Promise<T>, otherwise: T): Promise<T> =>
    reading.catch((error) => {
      gaps.push({ code: 'table-cut', fault: damageOnly(error).fault, part });
      return otherwise;
    });
  const segments = await attempt('header', reader.segments(), []);
  const sections = await attempt('section-table', reader.sections(), []);
  const needs = await attempt('import-table', reader.needs(segments, sections), {
    libraries: [],
    imports: [],
  });
  const ranges = [...segments, ...sections, rangeOf(header.sections), rangeOf(header.segments)];
  const end =
    max(
      ranges.filter(({ size }) => size > 0),
      endOf,
    ) ?? 0;
  return {
    source,
    processor: header.processor,
    ...needs,
    segments: segments.filter(({ type }) => type === SEGMENT.load),
    sections,
    isStripped: !sections.some(({ type }) => type === SECTION.symbols),
    end,
    gaps: end > source.size ? [{ code: 'truncated', missingBytes: end - source.size }] : gaps,
  };
}
