// Reads the export table as pefile does, giving up where it gives up.
import { viewOf } from '../../../bytes/bytes.ts';
import { MAX_NAME_BYTES } from '../../../bytes/reader.ts';
import { MAX_EXPORTS } from '../../../formats/pe/limits.ts';
import { fieldsOf, type PefileImage } from './image.ts';

const DIRECTORY_BYTES = 40;
const MAX_SYMBOLS = 0x2000;
const MAX_NAME_REPEATS = 10;
const MAX_ADDRESS_REPEATS = 120;
const MAX_FAILURES = 10;
/** Printable, less the space, the semicolon and the equals sign. */
const EXPORT_NAME = /^[!-:<>-~]*$/;

function countUp<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** How many of a table's `count` entries pefile visits. */
function entriesAt(image: PefileImage, rva: number, count: number): number {
  const section = image.sectionAt(rva);
  const room = section ? section.virtualAddress + section.data.size - rva : image.size;
  return Math.min(count, MAX_EXPORTS, Math.trunc(room / 4));
}

/** Names, then `ordinal17` for each export that has none. */
export async function readExports(image: PefileImage, rva: number): Promise<string[]> {
  const directory = await image.structure(rva, DIRECTORY_BYTES, 'exportsUnmapped');
  if (!directory) return [];
  const [base, functionCount, nameCount, addressTable, nameTable, indexTable] =
    fieldsOf(directory).slice(4);
  const table = async (at: number, count: number): Promise<DataView | null> => {
    const bytes = await image.bytes(at, 4 * Math.min(count, MAX_EXPORTS));
    return bytes && viewOf(bytes);
  };
  const pointerView = await table(nameTable, nameCount);
  const indexes = await table(indexTable, nameCount);
  const addressView = await table(addressTable, functionCount);
  if (!pointerView || !indexes || !addressView) return image.warn('exportsUnmapped') ?? [];
  const [pointers, addresses] = [fieldsOf(pointerView), fieldsOf(addressView)];

  const exports: string[] = [];
  const named = new Set<number>();
  const nameCounts = new Map<string, number>();
  for (let i = 0, end = entriesAt(image, nameTable, nameCount), failures = 0; i < end; i++) {
    const index = 2 * i + 2 <= indexes.byteLength ? indexes.getUint16(2 * i, true) : Infinity;
    if (index >= addresses.length) return [];
    if (addresses[index] === 0) continue;
    const name = i < pointers.length ? await image.name(pointers[i], MAX_NAME_BYTES) : null;
    const isUnmapped = name === '' && !image.locate(pointers[i]);
    if (
      name === null ||
      !EXPORT_NAME.test(name) ||
      (isUnmapped && (failures += 2) >= MAX_FAILURES)
    ) {
      image.warn('exportNamesInvalid');
      break;
    }
    if (isUnmapped) continue;
    const isRepeated = countUp(nameCounts, `${addresses[index]} ${name}`) > MAX_NAME_REPEATS;
    if (isRepeated || nameCounts.size > MAX_SYMBOLS) {
      image.warn(isRepeated ? 'repeatedExports' : 'tooManyExportNames');
      break;
    }
    exports.push(name || `ordinal${base + index}`);
    named.add(index);
  }

  const addressCounts = new Map<number, number>();
  for (let i = 0, end = entriesAt(image, addressTable, functionCount); i < end; i++) {
    if (named.has(i) || addresses[i] === 0) continue;
    if (i >= addresses.length + MAX_FAILURES - 1) return image.warn('exportAddressesInvalid') ?? [];
    const isRepeated = countUp(addressCounts, addresses[i]) > MAX_ADDRESS_REPEATS;
    if (isRepeated || addressCounts.size > MAX_SYMBOLS) {
      image.warn(isRepeated ? 'repeatedExports' : 'tooManyExportOrdinals');
      break;
    }
    exports.push(`ordinal${base + i}`);
  }
  return exports;
}
