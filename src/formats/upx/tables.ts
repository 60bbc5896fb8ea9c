// Puts back the tables that UPX takes out of a program and keeps in shorter forms.
import { group } from 'd3-array';
import { magic, viewOf } from '../../bytes/bytes.ts';
import type { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import type { Headers } from '../pe/headers.ts';
import type { Image } from '../pe/image.ts';
import { MAX_IMPORTS } from '../pe/limits.ts';
import { ICON_GROUP } from '../pe/resource-format.ts';
import { ResourceTree } from '../pe/resource-tree.ts';
import type { Memory } from './memory.ts';

const MAX_RELOCATIONS = 4_000_000;
const DESCRIPTOR_BYTES = 20;
const [BY_NAME, BY_ORDINAL] = [1, 0xff];
const PAGE_BYTES = 0x1000;
const RELOCATION_TYPES: Record<number, number> = { 4: 3, 8: 10 };

export interface Unpacking {
  /** The unpacked program, and the packed one's last section, which has the tables that Windows needs. */
  image: Memory;
  kept: Memory;
  inner: Headers;
  outer: Headers;
  /** Where UPX says how to find each table, in the order of the functions here. */
  notes: Cursor;
  pointerBytes: number;
}

const withZero = (text: string): Uint8Array => magic(`${text}\0`);

function* importedDlls(
  { image, kept, outer }: Unpacking,
  at: number,
): Generator<{ dll: string; table: number; functions: (string | number)[] }> {
  const list = image.at(at);
  const keptTable = outer.directories.import?.address ?? 0;
  let room = MAX_IMPORTS;
  for (let nameOffset; (nameOffset = list.uint32());) {
    const [table, functions] = [image.start + list.uint32(), [] as (string | number)[]];
    for (let kind; (kind = list.uint8()) && room-- > 0;) {
      if (kind === BY_NAME) functions.push(list.zeroEnded());
      else
        functions.push(
          kind === BY_ORDINAL ? list.uint16() : kept.at(keptTable + list.uint32()).uint16(),
        );
    }
    const dll = kept.at(keptTable + nameOffset).zeroEnded();
    if ((room -= 1 + (dll.length >> 4)) < 0) throw new DamageError('too-many-entries');
    yield { dll, table, functions };
  }
}

export function rebuildImports(unpacking: Unpacking): void {
  const { image, inner, notes, pointerBytes } = unpacking;
  const directory = inner.directories.import;
  if (!directory || directory.size <= DESCRIPTOR_BYTES) return;
  const [listAt, namesAt] = [notes.uint32(), notes.uint32()];
  const dlls = [...importedDlls(unpacking, image.start + listAt)];
  // With no place for the names, the old pointers to them are still there.
  let nextName = namesAt;
  const place = (text: string, hintBytes: number, pointerAt: number): number => {
    nextName += hintBytes > 0 ? nextName % 2 : 0;
    const address = namesAt ? nextName : image.at(pointerAt).uint32();
    image.put(address + hintBytes, withZero(text));
    nextName += hintBytes + text.length + 1;
    return address;
  };
  dlls.forEach(({ dll, table }, i) => {
    const descriptor = directory.address + i * DESCRIPTOR_BYTES;
    image.putNumber(descriptor + 12, 4, place(dll, 0, descriptor + 12));
    image.putNumber(descriptor + 16, 4, table);
  });
  const ordinalFlag = 1n << BigInt(8 * pointerBytes - 1);
  for (const { table, functions } of dlls) {
    functions.forEach((name, i) => {
      const slot = table + i * pointerBytes;
      image.putNumber(
        slot,
        pointerBytes,
        typeof name === 'number' ? ordinalFlag | BigInt(name) : place(name, 2, slot),
      );
    });
    image.putNumber(table + functions.length * pointerBytes, pointerBytes, 0);
  }
}

/** Each is the distance from the one before, in one, three or seven bytes. */
function relocatedAddresses(list: Cursor, start: number): number[] {
  const addresses: number[] = [];
  for (let at = start - 4, first; (first = list.uint8());) {
    at += first < 0xf0 ? first : (first & 0x0f) * 0x10000 + list.uint16() || list.uint32();
    if (addresses.push(at) > MAX_RELOCATIONS) throw new DamageError('too-many-entries');
  }
  return addresses;
}

/** Returns the size of the table. */
export function rebuildRelocations({ image, inner, notes, pointerBytes }: Unpacking): number {
  const directory = inner.directories.relocation;
  if (!directory || directory.size <= 8) return directory?.size ?? 0;
  const addresses = relocatedAddresses(image.at(image.start + notes.uint32()), image.start);
  notes.skip(1);
  const base = BigInt(inner.optional.ImageBase) + BigInt(image.start);
  for (const address of addresses) {
    // UPX turns each pointer round, and takes the image's start off it.
    const stored = viewOf(image.at(address).bytes(pointerBytes));
    image.putNumber(
      address,
      pointerBytes,
      base + (pointerBytes === 8 ? stored.getBigUint64(0) : BigInt(stored.getUint32(0))),
    );
  }
  let block = directory.address;
  for (const [page, inPage] of group(addresses, (address) => address - (address % PAGE_BYTES))) {
    const size = 8 + 4 * Math.ceil(inPage.length / 2);
    image.putNumber(block, 4, page);
    image.putNumber(block + 4, 4, size);
    inPage.forEach((address, i) =>
      image.putNumber(
        block + 8 + 2 * i,
        2,
        (RELOCATION_TYPES[pointerBytes] << 12) | (address - page),
      ),
    );
    block += size;
  }
  return block - directory.address;
}

/** The table was moved whole, so every pointer into it moves back as far. */
export function rebuildExports({ image, kept, inner, outer }: Unpacking): void {
  const [to, from] = [inner.directories.export, outer.directories.export];
  if (!to || !from || to.address === from.address) return;
  image.put(to.address, kept.at(from.address).bytes(Math.min(from.size, to.size)));
  const move = (slot: number): number => {
    const pointer = image.at(slot).uint32();
    const moved =
      pointer >= from.address && pointer < from.address + from.size
        ? pointer - from.address + to.address
        : pointer;
    image.putNumber(slot, 4, moved);
    return moved;
  };
  const [, functions, names] = [12, 28, 32, 36].map((field) => move(to.address + field));
  for (const [table, countField] of [
    [functions, 20],
    [names, 24],
  ]) {
    const count = image.at(to.address + countField).uint32();
    for (let i = 0; i < count; i++) move(table + 4 * i);
  }
}

/** Windows reads some resources without running the program. Each of those stays unpacked, behind its old address. */
export async function rebuildResources(
  { image, kept, inner, outer, notes }: Unpacking,
  packed: Image,
): Promise<void> {
  const [to, from] = [inner.directories.resource, outer.directories.resource];
  if (!to || !from) return;
  let iconCount = notes.uint16();
  const moved: [entry: number, address: number][] = [];
  let room = image.bytes.length;
  const tree = new ResourceTree(packed, from.address, {
    onEntry({ entry, address, size, type }) {
      if (address <= from.address || (room -= size) < 0) return;
      const original = kept.at(address - 4).uint32();
      image.put(original, kept.at(address).bytes(size));
      moved.push([entry, original]);
      if (type !== ICON_GROUP || iconCount === 0) return;
      image.putNumber(original + 4, 2, iconCount);
      iconCount = 0;
    },
  });
  await tree.walk();
  // UPX leaves the old tree in place where resources lie among its entries.
  if (image.at(to.address + 12).uint32() !== 0) return;
  image.put(to.address, kept.at(from.address).bytes(tree.reach));
  for (const [entry, address] of moved) image.putNumber(to.address + entry, 4, address);
}
