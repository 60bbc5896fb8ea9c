// Reads the export table.
import type { Headers } from './headers.ts';
import type { Image } from './image.ts';
import { MAX_EXPORTS } from './limits.ts';
import { NameList } from './name-list.ts';
import { unnamedOrdinal } from './ordinals.ts';
import type { Soon } from '../../bytes/reader.ts';

const DIRECTORY_BYTES = 40;

export interface Exports {
  /** Names, then `ord17` for each export that has none. */
  exports: string[];
  /** Exceeds the list's length where the list is cut. */
  exportCount: number;
}

function readTable(image: Image, rva: number, count: number, width: number): Soon<DataView> {
  if (count === 0) return new DataView(new ArrayBuffer(0));
  return image.view(rva, Math.min(count, MAX_EXPORTS) * width);
}

/** Fills `result` also where it throws, so that damage further on keeps what came before it. */
export async function readExports(image: Image, headers: Headers, result: Exports): Promise<void> {
  const directory = headers.directories.export;
  if (!directory) return;
  const view = await image.view(directory.address, DIRECTORY_BYTES);
  const [firstOrdinal, functionCount, nameCount, addressTable, nameTable, indexTable] = [
    16, 20, 24, 28, 32, 36,
  ].map((offset) => view.getUint32(offset, true));

  const addresses = await readTable(image, addressTable, functionCount, 4);
  const isNamed = new Uint8Array(addresses.byteLength / 4);
  const names = new NameList();
  try {
    // A library that exports by ordinal alone may leave any value in the name table's RVA.
    if (nameTable !== 0 && typeof image.locate(nameTable) === 'number') {
      const pointers = await readTable(image, nameTable, nameCount, 4);
      const indexes = await readTable(image, indexTable, nameCount, 2);
      for (let i = 0; i < pointers.byteLength / 4; i++) {
        const reading = image.copyName(pointers.getUint32(i * 4, true), names);
        if (reading) await reading;
        isNamed[indexes.getUint16(i * 2, true)] = 1;
      }
    }
    for (let i = 0; i < isNamed.length; i++) {
      const used = addresses.getUint32(i * 4, true) !== 0;
      if (used && !isNamed[i]) names.push(unnamedOrdinal(firstOrdinal + i));
    }
    // Entries past the ceiling are not read, so they count as declared.
    result.exportCount = Math.max(0, functionCount - MAX_EXPORTS);
  } finally {
    result.exports = names.take().slice(0, MAX_EXPORTS);
    result.exportCount += names.count;
  }
}
