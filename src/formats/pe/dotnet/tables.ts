// The tables of .NET metadata (ECMA-335, II.22 and II.24.2.6).
import { viewOf } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';

/**
 * In the order of their numbers, as far as the last that is read. A column is a width in bytes, an
 * index into a heap, or an index into a table or one of the `CODED` groups of tables.
 */
const COLUMNS = {
  Module: '2 string guid guid guid',
  TypeRef: 'ResolutionScope string string',
  TypeDef: '4 string string TypeDefOrRef Field MethodDef',
  FieldPtr: 'Field',
  Field: '2 string blob',
  MethodPtr: 'MethodDef',
  MethodDef: '4 2 2 string blob Param',
  ParamPtr: 'Param',
  Param: '2 2 string',
  InterfaceImpl: 'TypeDef TypeDefOrRef',
  MemberRef: 'MemberRefParent string blob',
  Constant: '2 HasConstant blob',
  CustomAttribute: 'HasCustomAttribute CustomAttributeType blob',
  FieldMarshal: 'HasFieldMarshal blob',
  DeclSecurity: '2 HasDeclSecurity blob',
  ClassLayout: '2 4 TypeDef',
  FieldLayout: '4 Field',
  StandAloneSig: 'blob',
  EventMap: 'TypeDef Event',
  EventPtr: 'Event',
  Event: '2 string TypeDefOrRef',
  PropertyMap: 'TypeDef Property',
  PropertyPtr: 'Property',
  Property: '2 string blob',
  MethodSemantics: '2 MethodDef HasSemantics',
  MethodImpl: 'TypeDef MethodDefOrRef MethodDefOrRef',
  ModuleRef: 'string',
  TypeSpec: 'blob',
  ImplMap: '2 MemberForwarded string ModuleRef',
  FieldRVA: '4 Field',
  EncLog: '4 4',
  EncMap: '4',
  Assembly: '4 2 2 2 2 4 blob string string',
  AssemblyProcessor: '4',
  AssemblyOS: '4 4 4',
  AssemblyRef: '2 2 2 2 4 blob string string blob',
  AssemblyRefProcessor: '4 AssemblyRef',
  AssemblyRefOS: '4 4 4 AssemblyRef',
  File: '4 string blob',
  ExportedType: '4 4 string string Implementation',
  ManifestResource: '4 4 string Implementation',
  NestedClass: 'TypeDef TypeDef',
  GenericParam: '2 2 TypeOrMethodDef string',
  MethodSpec: 'MethodDefOrRef blob',
};

export type TableName = keyof typeof COLUMNS;
const TABLE_NAMES = [...Object.keys(COLUMNS), 'GenericParamConstraint'];

/** The low bits of a coded index choose one of these tables. A dash is an unused choice. */
const CODED: Record<string, string[]> = Object.fromEntries(
  Object.entries({
    TypeDefOrRef: 'TypeDef TypeRef TypeSpec',
    HasConstant: 'Field Param Property',
    HasCustomAttribute:
      'MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef Module DeclSecurity Property Event StandAloneSig ModuleRef TypeSpec Assembly AssemblyRef File ExportedType ManifestResource GenericParam GenericParamConstraint MethodSpec',
    HasFieldMarshal: 'Field Param',
    HasDeclSecurity: 'TypeDef MethodDef Assembly',
    MemberRefParent: 'TypeDef TypeRef ModuleRef MethodDef TypeSpec',
    TypeOrMethodDef: 'TypeDef MethodDef',
    HasSemantics: 'Event Property',
    MethodDefOrRef: 'MethodDef MemberRef',
    MemberForwarded: 'Field MethodDef',
    Implementation: 'File AssemblyRef ExportedType',
    CustomAttributeType: '- - MethodDef MemberRef -',
    ResolutionScope: 'Module ModuleRef AssemblyRef TypeRef',
  }).map(([group, tables]) => [group, tables.split(' ')]),
);

const HEADER_BYTES = 24;
const WIDE_HEAP: Record<string, number> = { string: 1, guid: 2, blob: 4 };
const EXTRA_DATA = 0x40;

const tagBits = (tables: string[]): number => Math.ceil(Math.log2(tables.length));

/** The table and the row that a coded index points to. */
export function decodeIndex(group: string, index: number): [table: string, row: number] {
  const bits = tagBits(CODED[group]);
  return [CODED[group][index % 2 ** bits], index >>> bits];
}

export class Tables {
  private readonly view: DataView;
  private readonly counts = new Map<string, number>();
  private readonly places = new Map<string, { start: number; size: number; widths: number[] }>();

  constructor(stream: Uint8Array) {
    if (stream.length < HEADER_BYTES) throw new DamageError('too-short');
    this.view = viewOf(stream);
    const heapFlags = stream[6];
    let start = HEADER_BYTES;
    for (let table = 0; table < 64; table++) {
      if (!((stream[8 + (table >> 3)] >> (table & 7)) & 1)) continue;
      if (start + 4 > stream.length) throw new DamageError('too-short');
      this.counts.set(TABLE_NAMES[table], this.view.getUint32(start, true));
      start += 4;
    }
    if (heapFlags & EXTRA_DATA) start += 4;
    for (const [table, columns] of Object.entries(COLUMNS)) {
      if (this.count(table) === 0) continue;
      const widths = columns.split(' ').map((column) => this.widthOf(column, heapFlags));
      const size = widths.reduce((sum, width) => sum + width);
      this.places.set(table, { start, size, widths });
      start += size * this.count(table);
    }
    if (start > stream.length) throw new DamageError('too-short');
  }

  count(table: string): number {
    return this.counts.get(table) ?? 0;
  }

  /** Rows count from 1. Null for one that the table lacks, as obfuscators plant such indexes. */
  row(table: TableName, row: number): number[] | null {
    const place = this.places.get(table);
    if (!place || row < 1 || row > this.count(table)) return null;
    let at = place.start + (row - 1) * place.size;
    return place.widths.map((width) => {
      at += width;
      return width === 2 ? this.view.getUint16(at - 2, true) : this.view.getUint32(at - 4, true);
    });
  }

  rows(table: TableName, most: number): number[][] {
    const length = Math.min(this.count(table), most);
    return Array.from({ length }, (_, i) => this.row(table, i + 1)!);
  }

  private widthOf(column: string, heapFlags: number): number {
    if (column === '2' || column === '4') return Number(column);
    if (column in WIDE_HEAP) return heapFlags & WIDE_HEAP[column] ? 4 : 2;
    const tables = CODED[column] ?? [column];
    const most = Math.max(...tables.map((table) => this.count(table)));
    return most < 2 ** (16 - tagBits(tables)) ? 2 : 4;
  }
}
