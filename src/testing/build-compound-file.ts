// Builds small compound files for tests.
import { viewOf } from '../bytes/bytes.ts';
import { COMPOUND_MAGIC } from '../bytes/compound-file.ts';

/** Bytes make a stream, and a nested record a storage. */
export interface CompoundContents {
  [name: string]: Uint8Array | CompoundContents;
}

const SECTOR_BYTES = 512;
const [TABLE_SECTOR, END_OF_CHAIN, NONE] = [0xfffffffd, 0xfffffffe, 0xffffffff];

/** Lays streams out one after another, and keeps their allocation table. */
class Chains {
  readonly next: number[] = [];
  private readonly placed: [offset: number, bytes: Uint8Array][] = [];

  constructor(private readonly sectorBytes: number) {}

  add(bytes: Uint8Array): number {
    const [first, count] = [this.next.length, Math.ceil(bytes.length / this.sectorBytes)];
    this.placed.push([first * this.sectorBytes, bytes]);
    for (let i = 1; i <= count; i++) this.next.push(i < count ? first + i : END_OF_CHAIN);
    return count > 0 ? first : END_OF_CHAIN;
  }

  contents(): Uint8Array {
    const all = new Uint8Array(this.next.length * this.sectorBytes);
    for (const [offset, bytes] of this.placed) all.set(bytes, offset);
    return all;
  }

  table(): Uint8Array {
    const numbers = new Uint32Array(Math.ceil(this.next.length / 128) * 128).fill(NONE);
    numbers.set(this.next);
    return new Uint8Array(numbers.buffer);
  }
}

function newRecord(name: string, type: number): DataView {
  const record = viewOf(new Uint8Array(128).fill(0xff, 0x44, 0x50));
  name.split('').forEach((unit, i) => record.setUint16(2 * i, unit.charCodeAt(0), true));
  record.setUint16(0x40, 2 * name.length + 2, true);
  // Its type, and the colour black.
  record.setUint16(0x42, 0x100 | type, true);
  return record;
}

function setClassId(record: DataView, classId: string): void {
  const bytes = classId.split('-').flatMap((part, i) => {
    const pairs = part.match(/../g)!.map((pair) => parseInt(pair, 16));
    return i < 3 ? pairs.reverse() : pairs;
  });
  bytes.forEach((byte, i) => record.setUint8(0x50 + i, byte));
}

/** The order that the format asks for among siblings. */
const inOrder = (a: string, b: string): number =>
  a.length - b.length || (a.toUpperCase() < b.toUpperCase() ? -1 : 1);

/** Up to 6 MiB. `classId` is the root's. */
export function buildCompoundFile(contents: CompoundContents, classId?: string): Uint8Array {
  const [large, small] = [new Chains(SECTOR_BYTES), new Chains(64)];
  const records = [newRecord('Root Entry', 5)];
  const place = (record: DataView, bytes: Uint8Array, chains: Chains): void => {
    record.setUint32(0x74, chains.add(bytes), true);
    record.setUint32(0x78, bytes.length, true);
  };
  const addChildren = (parent: DataView, children: CompoundContents): void => {
    let [previous, link] = [parent, 0x4c];
    for (const name of Object.keys(children).sort(inOrder)) {
      const child = children[name];
      const record = newRecord(name, child instanceof Uint8Array ? 2 : 1);
      previous.setUint32(link, records.push(record) - 1, true);
      [previous, link] = [record, 0x48];
      if (child instanceof Uint8Array) place(record, child, child.length < 4096 ? small : large);
      else addChildren(record, child);
    }
  };
  addChildren(records[0], contents);
  if (classId) setClassId(records[0], classId);
  place(records[0], small.contents(), large);

  const directory = new Uint8Array(128 * records.length);
  records.forEach((record, i) => directory.set(new Uint8Array(record.buffer), 128 * i));
  const [miniTableAt, directoryAt] = [large.add(small.table()), large.add(directory)];
  const [tableAt, tableSectors] = [large.next.length, Math.ceil(large.next.length / 127)];
  large.next.push(...Array<number>(tableSectors).fill(TABLE_SECTOR));

  const file = new Uint8Array(SECTOR_BYTES * (1 + large.next.length)).fill(0xff, 0x4c, 0x200);
  file.set(COMPOUND_MAGIC);
  file.set(large.contents(), SECTOR_BYTES);
  file.set(large.table(), SECTOR_BYTES * (1 + tableAt));
  const header = viewOf(file);
  [0x3e, 3, 0xfffe, 9, 6].forEach((value, i) => header.setUint16(0x18 + 2 * i, value, true));
  const miniTableSectors = small.table().length / SECTOR_BYTES;
  const fields = [
    tableSectors,
    directoryAt,
    0,
    4096,
    miniTableAt,
    miniTableSectors,
    END_OF_CHAIN,
    0,
  ];
  for (let i = 0; i < tableSectors; i++) fields.push(tableAt + i);
  fields.forEach((value, i) => header.setUint32(0x2c + 4 * i, value, true));
  return file;
}
