import type { Headers } from './headers.ts';
import type { Image } from './image.ts';
import { MAX_EXPORTS } from './limits.ts';
import { unnamedOrdinal } from './ordinals.ts';

const DIRECTORY_BYTES = 40;

export interface Exports {
  /** Names, then `ord17` for each export that has none. */
  exports: string[];
  /** Exceeds the list's length where the list is cut. */
  exportCount: number;
}

/** Appends to `result` as it goes, so that damage further on keeps what came before it. */
export async function readExports(image: Image, headers: Headers, result: Exports): Promise<void> {
  const directory = headers.directories.export;
  if (!directory) return;
  const view = await image.view(directory.address, DIRECTORY_BYTES);
  const [firstOrdinal, functionCount, nameCount, addressTable, nameTable, indexTable] = [
    16, 20, 24, 28, 32, 36,
  ].map((offset) => view.getUint32(offset, true));
  const readTable = async (rva: number, count: number, width: number): Promise<DataView> =>
    count === 0
      ? new DataView(new ArrayBuffer(0))
      : image.view(rva, Math.min(count, MAX_EXPORTS) * width);
  const add = (name: string): void => {
    if (result.exportCount++ < MAX_EXPORTS) result.exports.push(name);
  };

  const addresses = await readTable(addressTable, functionCount, 4);
  const named = new Set<number>();
  // A library that exports by ordinal alone may leave any value in the name table's RVA.
  if (nameTable !== 0 && typeof image.locate(nameTable) === 'number') {
    const names = await readTable(nameTable, nameCount, 4);
    const indexes = await readTable(indexTable, nameCount, 2);
    for (let i = 0; i < names.byteLength / 4; i++) {
      add(await image.text(names.getUint32(i * 4, true)));
      named.add(indexes.getUint16(i * 2, true));
    }
  }
  for (let i = 0; i < addresses.byteLength / 4; i++) {
    const used = addresses.getUint32(i * 4, true) !== 0;
    if (used && !named.has(i)) add(unnamedOrdinal(firstOrdinal + i));
  }
  // Entries past the ceiling are not read, so they count as declared.
  result.exportCount += Math.max(0, functionCount - MAX_EXPORTS);
}
