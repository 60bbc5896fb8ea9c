// Reads the import and delay import tables.
import { DamageError } from '../../bytes/damage.ts';
import { readUnsigned, type Headers } from './headers.ts';
import type { Image } from './image.ts';
import { MAX_IMPORTS, MAX_LIBRARIES } from './limits.ts';
import { NameList } from './name-list.ts';
import { ordinalName } from './ordinals.ts';

const HINT_BYTES = 2;

export interface Import {
  dll: string;
  /** Names; an import by an unknown ordinal reads `ord17`. */
  functions: string[];
}

interface Descriptor {
  name: number;
  /** Where the function list may be, best first. */
  lookupTables: number[];
  /** Where Windows puts the functions' addresses. */
  addressTable: number;
  /** What to subtract from its addresses to get RVAs. */
  base: number;
}

export interface ImportFormat {
  directory: 'import' | 'delayImport';
  descriptorBytes: number;
  describe(field: (index: number) => number, headers: Headers): Descriptor;
}

export const PLAIN_IMPORTS: ImportFormat = {
  directory: 'import',
  descriptorBytes: 20,
  describe: (field) => ({
    name: field(3),
    lookupTables: [field(0), field(4)],
    addressTable: field(4),
    base: 0,
  }),
};

export const DELAY_IMPORTS: ImportFormat = {
  directory: 'delayImport',
  descriptorBytes: 32,
  describe(field, { optional }) {
    // Without the attribute bit, old linkers wrote virtual addresses.
    const virtual = (field(0) & 1) === 0 && field(1) >= optional.ImageBase;
    return {
      name: field(1),
      lookupTables: [field(4)],
      addressTable: field(3),
      base: virtual ? optional.ImageBase : 0,
    };
  },
};

/** False if it had to stop at the ceiling. */
async function readFunctions(
  image: Image,
  { format }: Headers,
  { lookupTables, base }: Descriptor,
  dll: string,
  names: NameList,
): Promise<boolean> {
  const before = names.count;
  const width = format === 'PE32+' ? 8 : 4;
  const present = lookupTables.filter((address) => address !== 0);
  // Packers leave a stale lookup table behind; the address table then holds the same list.
  const tables = present.filter((address) => typeof image.locate(address - base) === 'number');
  for (const table of tables.length > 0 ? tables : present) {
    for (let rva = table - base; ; rva += width) {
      const soon = image.view(rva, width);
      const thunk = soon instanceof Promise ? await soon : soon;
      const target = readUnsigned(thunk, 0, width);
      if (target === 0) break;
      if (names.count === MAX_IMPORTS) return false;
      if (thunk.getInt8(width - 1) < 0) {
        names.push(ordinalName(dll, thunk.getUint16(0, true)));
        continue;
      }
      const reading = image.copyName(target - base + HINT_BYTES, names);
      if (reading) await reading;
    }
    if (names.count > before) break;
  }
  return true;
}

/** Appends to `imports` as it goes, so that damage further on keeps what came before it. */
export async function readImports(
  image: Image,
  headers: Headers,
  format: ImportFormat,
  imports: Import[],
  addressTables?: number[],
): Promise<void> {
  const directory = headers.directories[format.directory];
  if (!directory) return;
  const names = new NameList();
  let damage: DamageError | undefined;
  for (let index = 0; ; index++) {
    const rva = directory.address + index * format.descriptorBytes;
    const view = await image.view(rva, format.descriptorBytes);
    const descriptor = format.describe((field) => view.getUint32(field * 4, true), headers);
    if (descriptor.name === 0) break;
    if (index === MAX_LIBRARIES) {
      throw new DamageError('too-many-entries');
    }
    let dll = '';
    let fits = true;
    try {
      dll = await image.text(descriptor.name - descriptor.base);
      fits = await readFunctions(image, headers, descriptor, dll, names);
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      damage ??= error;
    }
    const functions = names.take();
    if (functions.length > 0) {
      imports.push({ dll, functions });
      addressTables?.push(descriptor.addressTable - descriptor.base);
    }
    if (!fits) {
      throw new DamageError('too-many-entries');
    }
  }
  if (damage) throw damage;
}
