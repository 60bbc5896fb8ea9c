// Reads the import tables as pefile does, giving up where it gives up.
import { viewOf } from '../../../bytes/bytes.ts';
import { MAX_NAME_BYTES } from '../../../bytes/reader.ts';
import { MIB } from '../../../common/sizes.ts';
import { readUnsigned } from '../../../formats/pe/headers.ts';
import knownOrdinals from '../../../formats/pe/ordinals.json' with { type: 'json' };
import { ordinalName } from '../../../formats/pe/ordinals.ts';
import { fieldsOf, type PefileImage } from './image.ts';

const MAX_THUNKS = 0x2000;
const MAX_REPEATS = 15;
const MAX_SPREAD = 128 * MIB;
const MAX_EMPTY_LIBRARIES = 5;
const MAX_INVALID_NAMES = 1000;
const PACKER_IMPORTS = 20;
const I386 = 0x14c;
const LIBRARY_NAME = /^[\w!#$%&'()@^`{}~+,.;=[\]:\\/-]*$/;
const FUNCTION_NAME = /^[\w.?@$()<>]*$/;

const KINDS = {
  import: {
    descriptorBytes: 20,
    fields: { name: 3, lookupTable: 0, addressTable: 4 },
    unmapped: 'importsUnmapped',
    invalid: 'invalidImports',
    abandoned: 'tooManyImportErrors',
  },
  delayImport: {
    descriptorBytes: 32,
    fields: { name: 1, lookupTable: 4, addressTable: 3 },
    unmapped: 'delayImportsUnmapped',
    invalid: 'invalidDelayImports',
    abandoned: 'tooManyDelayImportErrors',
  },
} as const;

export interface Library {
  dll: string;
  functions: string[];
}

/** The RVA of a name, or a negated ordinal. */
type Thunk = number;
type ToRva = (address: number) => number;

export class ImportReader {
  /** pefile has one allowance for all tables. */
  private thunksRead = 0;

  constructor(private readonly image: PefileImage) {}

  async read(kind: keyof typeof KINDS, start: number): Promise<Library[]> {
    const { image } = this;
    const { descriptorBytes, fields, unmapped, invalid, abandoned } = KINDS[kind];
    const libraries: Library[] = [];
    for (let rva = start, empty = 0; ;) {
      const view = await image.structure(rva, descriptorBytes, unmapped);
      const values = view ? fieldsOf(view) : [];
      if (values.every((value) => value === 0)) break;
      const toRva = this.addressing(kind === 'delayImport' && values[0] === 0);
      const tables = [values[fields.lookupTable], values[fields.addressTable]].map(toRva);
      const restOfFile = image.size - image.locate(rva)!.offset;
      rva += descriptorBytes;
      const room = rva > Math.min(...tables) ? rva - Math.min(...tables) : restOfFile;

      const lookups = await this.readThunks(tables[0], room, toRva);
      const addresses = await this.readThunks(tables[1], room, toRva);
      if (lookups.length + addresses.length === 0) image.warn('damagedImportTable');
      const symbols = await this.readSymbols(lookups.length > 0 ? lookups : addresses);
      if (!symbols) image.warn(invalid);
      if (empty > MAX_EMPTY_LIBRARIES) {
        image.warn(abandoned);
        break;
      }
      if (!symbols?.length) {
        empty++;
        continue;
      }
      if (kind === 'delayImport' && this.thunksRead > MAX_THUNKS) {
        image.warn('tooManyDelayImports');
        break;
      }
      const name = await image.name(toRva(values[fields.name]), MAX_NAME_BYTES);
      const dll = LIBRARY_NAME.test(name) ? name : '*invalid*';
      if (dll) libraries.push({ dll, functions: symbols.map((symbol) => nameOf(dll, symbol)) });
    }
    if (kind === 'import' && looksPacked(libraries)) image.warn('packerImports');
    return libraries;
  }

  /** Old 32-bit linkers wrote virtual addresses into delay imports. */
  private addressing(mayBeVirtual: boolean): ToRva {
    const { coff, optional } = this.image.headers;
    const base = mayBeVirtual && coff.Machine === I386 ? optional.ImageBase : 0;
    return (address) =>
      address >= base && address < base + optional.SizeOfImage ? address - base : address;
  }

  /** Empty if the table looks bogus. */
  private async readThunks(start: number, room: number, toRva: ToRva): Promise<Thunk[]> {
    const { image } = this;
    const width = image.headers.format === 'PE32+' ? 8 : 4;
    const thunks: Thunk[] = [];
    const seen = new Set<number>();
    let [lowest, highest, repeats] = [Infinity, 0, 0];
    const stop = (...warning: Parameters<PefileImage['warn']>): Thunk[] =>
      image.warn(...warning) ?? thunks;
    for (let rva = start; rva !== 0; rva += width) {
      if (rva >= start + room) return stop('thunksOutOfBounds');
      if (this.thunksRead > MAX_THUNKS) return stop('tooManyImports');
      this.thunksRead++;
      if (repeats >= MAX_REPEATS || highest - lowest > MAX_SPREAD) return [];
      const bytes = await image.bytes(rva, width);
      if (bytes?.length !== width) return image.warn('thunkUnreadable') ?? [];
      const view = viewOf(bytes);
      if (view.getInt8(width - 1) < 0) {
        const ordinal = view.getUint32(0, true) & 0x7fff_ffff;
        if (ordinal > 0xffff) return [];
        thunks.push(-ordinal);
        continue;
      }
      const target = toRva(readUnsigned(view, 0, width));
      if (target >= start && target <= rva) return stop('thunkOverlapsName');
      if (target === 0) break;
      if (seen.has(target)) repeats++;
      seen.add(target);
      if (target < 2 ** 32)
        [lowest, highest] = [Math.min(lowest, target), Math.max(highest, target)];
      thunks.push(target);
    }
    return thunks;
  }

  /** Names and ordinals, or null if the table is to be dropped. */
  private async readSymbols(thunks: Thunk[]): Promise<(string | number)[] | null> {
    const symbols: (string | number)[] = [];
    let invalid = 0;
    for (const [index, thunk] of thunks.entries()) {
      if (thunk < 0) symbols.push(-thunk);
      if (thunk <= 0) continue;
      if (!this.image.locate(thunk)) return null;
      const name = await this.image.name(thunk + 2, MAX_NAME_BYTES);
      if (FUNCTION_NAME.test(name)) {
        if (name) symbols.push(name);
      } else if (invalid++ === index && index > MAX_INVALID_NAMES) return null;
    }
    return symbols;
  }
}

function nameOf(dll: string, symbol: string | number): string {
  if (typeof symbol === 'string') return symbol;
  const isKnown = Object.hasOwn(knownOrdinals, dll.toLowerCase());
  return isKnown ? ordinalName(dll, symbol) : `${dll}:ordinal${symbol}`;
}

function looksPacked(libraries: Library[]): boolean {
  const names = libraries.flatMap(({ functions }) => functions);
  if (names.length >= PACKER_IMPORTS) return false;
  return names.filter((name) => /^(LoadLibrary|GetProcAddress)/.test(name)).length === 2;
}
