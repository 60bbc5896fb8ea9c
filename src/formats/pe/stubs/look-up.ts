// Finds one resource or export without reading its whole table.
import { wideText } from '../../../bytes/bytes.ts';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Image } from '../image.ts';
import {
  DIRECTORY_BYTES,
  ENTRY_BYTES,
  entryCount,
  HIGH_BIT,
  type Key,
} from '../resource-format.ts';
import type { Probe } from './probe.ts';

const EXPORT_DIRECTORY_BYTES = 40;

async function hasKey(image: Image, root: number, field: number, key: Key): Promise<boolean> {
  if (typeof key === 'number') return field === key;
  if (field < HIGH_BIT) return false;
  const name = await image.view(root + field - HIGH_BIT, 2 + 2 * key.length);
  return name.getUint16(0, true) === key.length && wideText(name).slice(1) === key;
}

/** Where the entry with that key leads, or the first entry if no key is given. */
async function follow(image: Image, root: number, rva: number, key?: Key): Promise<number | null> {
  const directory = await image.view(rva, DIRECTORY_BYTES);
  const count = entryCount(directory);
  for (let i = 0; i < count; i++) {
    const entry = await image.view(rva + DIRECTORY_BYTES + i * ENTRY_BYTES, ENTRY_BYTES);
    if (key === undefined || (await hasKey(image, root, entry.getUint32(0, true), key))) {
      return root + (entry.getUint32(4, true) % HIGH_BIT);
    }
  }
  return null;
}

/** Where a resource lies in the file, in its first language. */
export async function findResource(probe: Probe, type: Key, name?: Key): Promise<ByteRange | null> {
  const root = probe.layout.directories.resource?.address;
  if (root === undefined) return null;
  return probe.table(async (image) => {
    let rva: number | null = root;
    for (const key of [type, name, undefined]) {
      rva = await follow(image, root, rva, key);
      if (rva === null) return null;
    }
    const leaf = await image.view(rva, ENTRY_BYTES);
    const offset = image.locate(leaf.getUint32(0, true));
    return typeof offset === 'number' ? { offset, size: leaf.getUint32(4, true) } : null;
  });
}

/** Export names are sorted, so one among tens of thousands is found by halving, as Windows does. */
export async function hasExport(probe: Probe, wanted: string): Promise<boolean> {
  const directory = probe.layout.directories.export;
  if (!directory) return false;
  const found = await probe.table(async (image) => {
    const header = await image.view(directory.address, EXPORT_DIRECTORY_BYTES);
    const nameTable = header.getUint32(32, true);
    let [low, high] = [0, header.getUint32(24, true)];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const name = await image.text(
        (await image.view(nameTable + 4 * middle, 4)).getUint32(0, true),
      );
      if (name === wanted) return true;
      if (name < wanted) low = middle + 1;
      else high = middle;
    }
    return false;
  });
  return found === true;
}
