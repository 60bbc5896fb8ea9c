// Whether pefile finds base and dynamic relocations, and what it warns of on the way.
import { viewOf } from '../../../bytes/bytes.ts';
import { MAX_TABLE_BYTES } from '../../../bytes/reader.ts';
import { readUnsigned, type Directory } from '../../../formats/pe/headers.ts';
import type { PefileImage } from './image.ts';

const BLOCK_HEADER_BYTES = 8;
/** The last block may run past the directory's stated size. */
const MAX_BLOCK_BYTES = BLOCK_HEADER_BYTES + 2 * 0x1000;
const MAX_DYNAMIC_ENTRIES = 64;
/** The kinds of dynamic relocation, as pefile tells them apart. */
const SYMBOL = { firstKnown: 3, firstPlain: 6, functionOverride: 7 };
/** Where the load configuration gives the dynamic table's offset, and then its section. */
const DYNAMIC_TABLE_FIELD = { PE32: 136, 'PE32+': 224 };

/** One bit for each value of an entry. */
const seen = new Int32Array(0x10000 / 32);

function hasRepeat(table: DataView, start: number, end: number): boolean {
  let at = start;
  for (; at + 2 <= end; at += 2) {
    const entry = table.getUint16(at, true);
    if (seen[entry >> 5] & (1 << entry)) break;
    seen[entry >> 5] |= 1 << entry;
  }
  for (let back = start; back < at; back += 2) seen[table.getUint16(back, true) >> 5] = 0;
  return at + 2 <= end;
}

export async function hasRelocations(
  image: PefileImage,
  { address, size }: Directory,
  { hasPlainEntries = true } = {},
): Promise<boolean> {
  const { SizeOfImage } = image.headers.optional;
  const table = viewOf((await image.bytes(address, size + MAX_BLOCK_BYTES)) ?? new Uint8Array());
  let found = false;
  for (let at = 0; at < Math.min(size, MAX_TABLE_BYTES - MAX_BLOCK_BYTES);) {
    if (at + BLOCK_HEADER_BYTES > table.byteLength) {
      await image.structure(address + at, BLOCK_HEADER_BYTES, 'relocationsUnmapped');
      break;
    }
    const blockBytes = table.getUint32(at + 4, true);
    if (table.getUint32(at, true) > SizeOfImage)
      return image.warn('relocationOutsideImage') ?? found;
    if (blockBytes > SizeOfImage) return image.warn('relocationBlockTooLarge') ?? found;
    const entries = at + BLOCK_HEADER_BYTES;
    if (entries === table.byteLength && !image.locate(address + entries)) {
      image.warn('relocationUnmapped');
    }
    if (hasPlainEntries && hasRepeat(table, entries, Math.min(at + blockBytes, table.byteLength))) {
      image.warn('relocationsOverlap');
    }
    found = true;
    if (blockBytes === 0) break;
    at += blockBytes;
  }
  return found;
}

/** `rva` is that of the load configuration. */
export async function hasDynamicRelocations(image: PefileImage, rva: number): Promise<boolean> {
  const { format } = image.headers;
  const field = DYNAMIC_TABLE_FIELD[format];
  const start = await image.structure(rva, 4, 'loadConfigUnmapped');
  const declared = start?.getUint32(0, true);
  // pefile reads every field unless the size ends exactly on one.
  if (declared === undefined || (declared > 0 && declared <= field && declared % 4 === 0))
    return false;
  const config = await image.structure(rva, field + 6, 'loadConfigUnmapped');
  const offset = config?.getUint32(field, true);
  const section = config && image.sections[config.getUint16(field + 4, true) - 1];
  if (!offset || !section) return false;

  const table = await image.bytes(section.virtualAddress + offset, 8);
  if (table?.length !== 8 || viewOf(table).getUint32(0, true) !== 1) return false;
  const width = format === 'PE32+' ? 8 : 4;
  const size = Math.min(viewOf(table).getUint32(4, true), MAX_TABLE_BYTES);
  let found = false;
  for (let at = 0, i = 0; at < size && i < MAX_DYNAMIC_ENTRIES; i++) {
    const entryRva = section.virtualAddress + offset + table.length + at;
    const entry = await image.structure(entryRva, width + 4, 'relocationsUnmapped');
    if (!entry) break;
    const symbol = readUnsigned(entry, 0, width);
    const blocks = { address: entryRva + entry.byteLength, size: entry.getUint32(width, true) };
    at += entry.byteLength + blocks.size;
    if (symbol < SYMBOL.firstKnown) continue;
    found = true;
    if (symbol === SYMBOL.functionOverride) continue;
    await hasRelocations(image, blocks, { hasPlainEntries: symbol >= SYMBOL.firstPlain });
  }
  return found;
}
