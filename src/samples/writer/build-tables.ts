// Writes the import, export and other tables of samples and fixtures.
import { ascii, concat, FIRST_SECTION_RVA, IMAGE_BASE, words } from './build-pe.ts';

export interface ImportSpec {
  dll: string;
  /** Names, or numbers for ordinals. */
  functions: (string | number)[];
  /** Replaces OriginalFirstThunk. */
  lookupTable?: number;
}

/** Lays import and export tables out in one section. Each method returns an address. */
export class TableBuilder {
  private readonly parts: Uint8Array[] = [];
  private size = 0;

  constructor(
    private readonly wide = false,
    private readonly rva = FIRST_SECTION_RVA,
  ) {}

  get data(): Uint8Array {
    const data = new Uint8Array(this.size);
    this.parts.reduce((offset, part) => (data.set(part, offset), offset + part.length), 0);
    return data;
  }

  add(bytes: Uint8Array): number {
    this.parts.push(bytes);
    this.size += bytes.length;
    return this.rva + this.size - bytes.length;
  }

  imports(libraries: ImportSpec[]): [number, number] {
    const descriptors = libraries.map(({ dll, functions, lookupTable }) => {
      const thunks = this.thunks(functions, 0);
      const [lookup, addresses] = [this.add(thunks), this.add(thunks)];
      return words(4, [lookupTable ?? lookup, 0, 0, this.text(dll), addresses]);
    });
    return this.directory(concat(...descriptors, new Uint8Array(20)));
  }

  delayImports(libraries: ImportSpec[], { virtualAddresses = false } = {}): [number, number] {
    const base = virtualAddresses ? IMAGE_BASE : 0;
    const descriptors = libraries.map(({ dll, functions }) => {
      const thunks = this.thunks(functions, base);
      const addresses = [
        this.text(dll),
        this.add(new Uint8Array(8)),
        this.add(thunks),
        this.add(thunks),
      ];
      return words(4, [Number(!virtualAddresses), ...addresses.map((a) => a + base), 0, 0, 0]);
    });
    return this.directory(concat(...descriptors, new Uint8Array(32)));
  }

  /** `names` come first, then `unnamed` exports by ordinal alone. Ordinals start at 1. */
  exports(names: string[], { unnamed = 0, nameTable = 0 } = {}): [number, number] {
    const count = names.length + unnamed;
    const pointers = names.map((name) => this.text(name));
    const tables = [
      this.add(words(4, new Array<number>(count).fill(this.rva))),
      nameTable || this.add(words(4, pointers)),
      this.add(words(2, [...names.keys()])),
    ];
    const name = this.text('test.dll');
    return this.directory(words(4, [0, 0, 0, name, 1, count, names.length, ...tables]));
  }

  private text(text: string): number {
    return this.add(ascii(`${text}\0`));
  }

  private directory(bytes: Uint8Array): [number, number] {
    return [this.add(bytes), bytes.length];
  }

  private thunks(functions: ImportSpec['functions'], base: number): Uint8Array {
    const ordinalFlag = 1n << (this.wide ? 63n : 31n);
    const thunks = functions.map((target) =>
      typeof target === 'number' ? ordinalFlag | BigInt(target) : base + this.text(`\0\0${target}`),
    );
    return words(this.wide ? 8 : 4, [...thunks, 0]);
  }
}
