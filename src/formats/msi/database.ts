// The relational database in a Windows Installer package: a pool of strings, and a stream for each table.
import { group } from 'd3-array';
import { viewOf } from '../../bytes/bytes.ts';
import { decoderFor } from '../../bytes/code-page.ts';
import { Cursor } from '../../bytes/cursor.ts';
import type { CompoundStorage, CompoundStream } from '../../bytes/compound-file.ts';
import { DamageError } from '../../bytes/damage.ts';
import { checkRows, readIndex } from '../bundles/tables.ts';

/** Names are packed, two of these letters to a UTF-16 unit. */
export const NAME_LETTERS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz._';
export const [PAIRS, SINGLES, TABLE_MARK] = [0x3800, 0x4800, '\u4840'];
const LONG_REFERENCES = 0x8000_0000;
const MAX_COLUMNS = 32;
/** The pool may hold this many strings for each row that a table may have. */
const STRINGS_PER_ROW = 4;
/** Bits of a column's type. Its low byte is its width. */
const [IS_OBJECT, IS_NOT_STREAM] = [0x800, 0x400];
const [TEXT, SHORT] = [IS_OBJECT | IS_NOT_STREAM, 2];

/** Numbers are given as text too, and a null is empty. */
export type MsiRow = Partial<Record<string, string>>;
type Column = [name: string, type: number];
const COLUMNS_OF_COLUMNS: Column[] = [
  ['Table', TEXT],
  ['Number', SHORT],
  ['Name', TEXT],
  ['Type', SHORT],
];

export function decodeName(name: string): string {
  return name.replace(/[\u3800-\u483f]/g, (unit) => {
    const code = unit.charCodeAt(0);
    if (code >= SINGLES) return NAME_LETTERS[code - SINGLES];
    return NAME_LETTERS[(code - PAIRS) & 63] + NAME_LETTERS[(code - PAIRS) >> 6];
  });
}

function readStrings(pool: Cursor, data: Cursor, codePage: number): string[] {
  const decode = decoderFor(codePage);
  const strings = [''];
  while (pool.left > 0) {
    // A length and a count of uses. A string of over 64 KiB has its length in the next entry.
    const entry = pool.uint32();
    const length = entry > 0 && (entry & 0xffff) === 0 ? pool.uint32() : entry & 0xffff;
    strings.push(length > 0 ? decode(data.bytes(length)) : '');
    checkRows(strings.length / STRINGS_PER_ROW);
  }
  return strings;
}

export class Database {
  private strings: string[] = [];
  private referenceBytes = 2;
  private columns = new Map<string | undefined, MsiRow[]>();

  private constructor(private readonly streams: Map<string, CompoundStream>) {}

  static async open({ children }: CompoundStorage): Promise<Database> {
    const streams = children.filter((entry) => entry.kind === 'stream');
    const database = new Database(new Map(streams.map((it) => [decodeName(it.name), it])));
    const pool = new Cursor(await database.bytesOf('_StringPool'));
    const header = pool.uint32();
    if (header >= LONG_REFERENCES) database.referenceBytes = 3;
    const data = new Cursor(await database.bytesOf('_StringData'));
    database.strings = readStrings(pool, data, header % LONG_REFERENCES);
    const columns = await database.readRows('_Columns', COLUMNS_OF_COLUMNS);
    database.columns = group(columns, ({ Table }) => Table);
    return database;
  }

  /** Those that have a stream, which an empty table lacks. */
  get tableNames(): string[] {
    return [...this.columns.keys()].filter((name) =>
      this.streams.has(TABLE_MARK + name),
    ) as string[];
  }

  rows(table: string): Promise<MsiRow[]> {
    const columns = (this.columns.get(table) ?? [])
      .toSorted((a, b) => Number(a.Number) - Number(b.Number))
      .map(({ Name = '', Type }): Column => [Name, Number(Type)]);
    return this.readRows(table, columns);
  }

  private async bytesOf(table: string): Promise<Uint8Array> {
    const stream = this.streams.get(TABLE_MARK + table);
    return stream ? readIndex(stream.open()) : new Uint8Array();
  }

  private widthOf(type: number): number {
    if (type & IS_OBJECT) return type & IS_NOT_STREAM ? this.referenceBytes : 2;
    return (type & 0xff) > 2 ? 4 : 2;
  }

  /** A table is stored column by column, and its numbers with their top bit flipped. */
  private async readRows(table: string, columns: Column[]): Promise<MsiRow[]> {
    const view = viewOf(await this.bytesOf(table));
    if (view.byteLength === 0) return [];
    const length = view.byteLength / columns.reduce((sum, [, type]) => sum + this.widthOf(type), 0);
    if (!Number.isInteger(length) || columns.length > MAX_COLUMNS) {
      throw new DamageError('invalid');
    }
    const rows = Array.from({ length: checkRows(length) }, (): MsiRow => ({}));
    let at = 0;
    for (const [name, type] of columns) {
      const width = this.widthOf(type);
      for (const row of rows) {
        let value = 0;
        for (let i = 0; i < width; i++) value += view.getUint8(at++) * 256 ** i;
        if (type & IS_OBJECT) row[name] = type & IS_NOT_STREAM ? (this.strings[value] ?? '') : '';
        else row[name] = value === 0 ? '' : String(value - 256 ** width / 2);
      }
    }
    return rows;
  }
}
