// Reads the header, the tables and the locations from Inno Setup's two unpacked blocks.
import { asText, hex, viewOf, wideText } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { checkRows } from '../bundles/tables.ts';
import { TABLE_ORDER, type Layout, type Shape, type Tables } from './layouts.ts';

const KEPT_TABLES: (keyof Tables)[] = ['files', 'shortcuts', 'registry', 'runs', 'uninstallRuns'];
/** The strings that are read come first in every record. */
const KEPT_STRINGS = 3;
const FILE_TIME_AND_VERSION_BYTES = 16;

export interface InnoRecord {
  texts: string[];
  fixed: DataView;
}

export interface Setup {
  product: string;
  publisher: string;
  version: string;
  /** The compiled [Code] section; empty if there is none. */
  code: Uint8Array;
  /** The header's fixed fields. */
  fixed: Uint8Array;
  rows: Record<keyof Tables, InnoRecord[]>;
  locationCount: number;
  /** The wizard's pictures, and the libraries with which Setup unpacks and decrypts. */
  rest: Uint8Array;
}

/** Where a file's bytes lie. Files that were compressed together share a chunk. */
export interface Location {
  chunkAt: number;
  chunkBytes: number;
  offsetInChunk: number;
  size: number;
  digest: string;
  callsRewritten: boolean;
  isEncrypted: boolean;
  isCompressed: boolean;
}

function readRecord(cursor: Cursor, [length, fixedBytes]: Shape): [Uint8Array[], Uint8Array] {
  const strings = Array.from({ length }, () => cursor.bytes(cursor.uint32()));
  return [strings, cursor.bytes(fixedBytes)];
}

export function readSetup(block: Uint8Array, layout: Layout): Setup {
  const cursor = new Cursor(block);
  const decode = (bytes: Uint8Array): string =>
    layout.isUnicode ? wideText(bytes) : asText(bytes);
  const [strings, fixed] = readRecord(cursor, layout.header);
  const counts = new Cursor(fixed.subarray(layout.countsAt));
  const rows = {} as Setup['rows'];
  let [locationCount, total] = [0, 0];
  for (const table of TABLE_ORDER) {
    const shape = layout[table];
    rows[table] = [];
    if (!shape) continue;
    const count = counts.uint32();
    checkRows((total += count));
    // The locations are counted after the files, but stored in the second block.
    if (table === 'files') locationCount = checkRows(counts.uint32());
    for (let i = 0; i < count; i++) {
      const [texts, fields] = readRecord(cursor, shape);
      if (!KEPT_TABLES.includes(table)) continue;
      rows[table].push({ texts: texts.slice(0, KEPT_STRINGS).map(decode), fixed: viewOf(fields) });
    }
  }
  const [product, publisher, version] = [0, 4, 9].map((i) => decode(strings[i]));
  const [code, rest] = [strings.at(-1)!, cursor.bytes(cursor.left)];
  return { product, publisher, version, code, fixed, rows, locationCount, rest };
}

export function readLocations(block: Uint8Array, length: number, layout: Layout): Location[] {
  // A layout that was changed without a new version number shows here.
  if (block.length !== length * layout.locationBytes) {
    throw new DamageError('invalid');
  }
  const blockCursor = new Cursor(block);
  return Array.from({ length }, () => {
    const cursor = new Cursor(blockCursor.bytes(layout.locationBytes));
    // Its first and last disk, which matter only for files beside the installer.
    cursor.skip(8);
    const chunkAt = layout.chunkOffsetBytes === 4 ? cursor.uint32() : cursor.uint64();
    const [offsetInChunk, size, chunkBytes] = [cursor.uint64(), cursor.uint64(), cursor.uint64()];
    const digest = hex(cursor.bytes(layout.digest === 'SHA-1' ? 20 : 32));
    cursor.skip(FILE_TIME_AND_VERSION_BYTES);
    const flags = cursor.uint8();
    const [callsRewritten, isEncrypted, isCompressed] = layout.flagBits.map(
      (bit) => (flags & (1 << bit)) > 0,
    );
    const traits = { callsRewritten, isEncrypted, isCompressed };
    return { chunkAt, chunkBytes, offsetInChunk, size, digest, ...traits };
  });
}
