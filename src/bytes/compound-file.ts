// Reads a compound file (MSI, .msg, old Office) as a tree, without loading its streams ([MS-CFB]).
import { KIB } from '../common/sizes.ts';
import type { ByteSource } from './byte-source.ts';
import { guidText, magic, startsWith, viewOf } from './bytes.ts';
import {
  Allocation,
  joinSectors,
  LAST_SECTOR,
  sectorNumbers,
  type Sectors,
} from './compound-file-sectors.ts';
import { DamageError } from './damage.ts';

const MAX_COMPOUND_ENTRIES = 131_072;
/** Storages within storages. Callers may recurse this deep. */
const MAX_COMPOUND_DEPTH = 64;
/** Enough for 4 GiB in the smaller of the two sector sizes. */
const MAX_SECTORS = 8 * KIB * KIB;

export const COMPOUND_MAGIC = magic('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1');
const HEADER_BYTES = 512;
const RECORD_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
const MINI_STREAM_CUTOFF = 4 * KIB;
const [STORAGE, STREAM] = [1, 2];

interface Named {
  /** Its UTF-16 code units as stored, without the final zero. */
  name: string;
  /** Its 128-byte directory record: class id at 0x50, state bits at 0x60, times at 0x64 and 0x6c. */
  record: Uint8Array;
}

export interface CompoundStream extends Named {
  kind: 'stream';
  size: number;
  /** Throws a DamageError if the stream is not whole. Its siblings may still be. */
  open(): ByteSource;
}

export interface CompoundStorage extends Named {
  kind: 'storage';
  /** In lower case, such as `000c1084-0000-0000-c000-000000000046`. */
  classId: string;
  /** In the order of their records. */
  children: CompoundEntry[];
}

export type CompoundEntry = CompoundStream | CompoundStorage;

export interface CompoundFile {
  root: CompoundStorage;
  /** Streams that have a record but are in no storage. */
  unlisted: CompoundStream[];
  /** Where its last used sector ends. Bytes beyond were appended. */
  end: number;
  /** Above zero if it was cut short. */
  missingBytes: number;
}

/** The tables that lead to the streams break off at the end of the file. */
export class CutShortError extends DamageError {}

export const isCompoundFile = (head: Uint8Array): boolean => startsWith(head, COMPOUND_MAGIC);

/** Names are compared without case, as Windows does. */
export function entryNamed(storage: CompoundStorage, name: string): CompoundEntry | undefined {
  const wanted = name.toUpperCase();
  return storage.children.find((entry) => entry.name.toUpperCase() === wanted);
}

const classIdOf = (record: Uint8Array): string => guidText(record.subarray(0x50, 0x60));

function nameOf(record: DataView): string {
  const length = Math.max(0, Math.min(32, record.getUint16(0x40, true) >> 1) - 1);
  return String.fromCharCode(...Array.from({ length }, (_, i) => record.getUint16(2 * i, true)));
}

async function readHeader(source: ByteSource): Promise<{ header: DataView; sectors: Sectors }> {
  const bytes = await source.read(0, HEADER_BYTES);
  if (bytes.length < HEADER_BYTES) throw new DamageError('past-the-end');
  const header = viewOf(bytes);
  const shift = header.getUint16(0x1e, true);
  if (!isCompoundFile(bytes) || ![9, 12].includes(shift)) {
    throw new DamageError('bad-header');
  }
  return { header, sectors: { source, start: 2 ** shift, sectorBytes: 2 ** shift } };
}

/** The header lists the table's first 109 sectors, and a chain of index sectors the rest. */
async function readAllocationTable(header: DataView, sectors: Sectors): Promise<Uint32Array> {
  const count = header.getUint32(0x2c, true);
  if (count * sectors.sectorBytes > sectors.source.size) throw new DamageError('past-the-end');
  if ((count * sectors.sectorBytes) / 4 > MAX_SECTORS) {
    throw new DamageError('too-many-entries');
  }
  const list = Array.from({ length: 109 }, (_, i) => header.getUint32(0x4c + 4 * i, true));
  for (let at = header.getUint32(0x44, true); list.length < count && at <= LAST_SECTOR;) {
    list.push(...(await sectorNumbers(joinSectors(sectors, [at]))));
    at = list.pop()!;
  }
  const used = list.slice(0, count).filter((sector) => sector <= LAST_SECTOR);
  return sectorNumbers(joinSectors(sectors, used));
}

/** Keeps a DamageError back until the value is asked for. */
function deferDamage<T>(make: () => T): () => T {
  try {
    const value = make();
    return () => value;
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return () => {
      throw error;
    };
  }
}

async function readRecords(directory: ByteSource): Promise<Uint8Array[]> {
  const length = directory.size / RECORD_BYTES;
  if (length === 0) throw new DamageError('invalid');
  if (length > MAX_COMPOUND_ENTRIES) {
    throw new DamageError('too-many-entries');
  }
  const bytes = await directory.read(0, directory.size);
  return Array.from({ length }, (_, i) => bytes.subarray(i * RECORD_BYTES, (i + 1) * RECORD_BYTES));
}

/** A storage's children form a binary tree. A record is visited once, wherever else it is linked. */
function buildTree(
  records: Uint8Array[],
  streamOf: (record: Uint8Array) => CompoundStream,
): Pick<CompoundFile, 'root' | 'unlisted'> {
  const seen = new Set([0]);
  const storageOf = (record: Uint8Array, depth: number): CompoundStorage => {
    if (depth > MAX_COMPOUND_DEPTH) {
      throw new DamageError('too-deep');
    }
    const found: number[] = [];
    for (const waiting = [viewOf(record).getUint32(0x4c, true)]; waiting.length > 0;) {
      const id = waiting.pop()!;
      if (id >= records.length || seen.has(id)) continue;
      seen.add(id);
      const view = viewOf(records[id]);
      waiting.push(view.getUint32(0x44, true), view.getUint32(0x48, true));
      if ([STORAGE, STREAM].includes(records[id][0x42])) found.push(id);
    }
    const children = found
      .sort((a, b) => a - b)
      .map((id) => records[id])
      .map((child) => (child[0x42] === STREAM ? streamOf(child) : storageOf(child, depth + 1)));
    const name = nameOf(viewOf(record));
    return { kind: 'storage', name, record, classId: classIdOf(record), children };
  };
  const root = storageOf(records[0], 0);
  const unlisted = records.filter((record, id) => record[0x42] === STREAM && !seen.has(id));
  return { root, unlisted: unlisted.map(streamOf) };
}

async function readStructure(source: ByteSource): Promise<CompoundFile> {
  const { header, sectors } = await readHeader(source);
  const large = new Allocation(sectors, await readAllocationTable(header, sectors));
  const records = await readRecords(large.take(header.getUint32(0x30, true)));
  // With 512-byte sectors, old writers left rubbish in the upper half of a size.
  const sizeOf = (record: DataView): number =>
    record.getUint32(0x78, true) +
    (sectors.sectorBytes > 512 ? record.getUint32(0x7c, true) * 2 ** 32 : 0);

  // Small streams are cut from the root's own stream, by a table of their own.
  const root = viewOf(records[0]);
  const miniStream = large.take(root.getUint32(0x74, true), sizeOf(root));
  const small = new Allocation(
    { source: miniStream, start: 0, sectorBytes: MINI_SECTOR_BYTES },
    miniStream.size > 0 ? await readMiniTable(large, header, miniStream) : new Uint32Array(),
  );

  const tree = buildTree(records, (record) => {
    const view = viewOf(record);
    const size = sizeOf(view);
    const allocation = size < MINI_STREAM_CUTOFF ? small : large;
    const open = deferDamage(() => allocation.take(view.getUint32(0x74, true), size));
    return { kind: 'stream', name: nameOf(view), record, size, open };
  });
  const end = large.end();
  // Less than a sector may be only padding, which some writers leave out.
  const missingBytes = end - source.size >= sectors.sectorBytes ? end - source.size : 0;
  return { ...tree, end, missingBytes };
}

function readMiniTable(
  large: Allocation,
  header: DataView,
  mini: ByteSource,
): Promise<Uint32Array> {
  const { size, read } = large.take(header.getUint32(0x3c, true));
  const needed = 4 * Math.min(MAX_SECTORS, Math.ceil(mini.size / MINI_SECTOR_BYTES));
  return sectorNumbers({ size: Math.min(size, needed), read });
}

/** Rejects with a DamageError if its directory cannot be read: a CutShortError if it breaks off. */
export function readCompoundFile(source: ByteSource): Promise<CompoundFile> {
  return readStructure(source).catch((error) => {
    const isCut = error instanceof DamageError && error.fault === 'past-the-end';
    throw isCut ? new CutShortError('past-the-end') : error;
  });
}

/** The root's class id in two small reads, to tell kinds of compound file apart. Null if unknown. */
export async function rootClassId(source: ByteSource): Promise<string | null> {
  try {
    const { header, sectors } = await readHeader(source);
    const directory = joinSectors(sectors, [header.getUint32(0x30, true)]);
    return classIdOf(await directory.read(0, RECORD_BYTES));
  } catch (error) {
    if (error instanceof DamageError) return null;
    throw error;
  }
}
