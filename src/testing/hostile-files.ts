// Inert programs whose headers make outrageous claims.
import { KIB } from '../common/sizes.ts';
import { ascii, buildPe, concat, FIRST_SECTION_RVA, words } from '../samples/writer/build-pe.ts';
import { resourceDirectory } from '../samples/writer/build-resources.ts';
import { TableBuilder } from '../samples/writer/build-tables.ts';

const SUBDIRECTORY = 0x8000_0000;
const MOST = 0xffff_ffff;
const SECTION_TABLE = 0x80 + 24 + 224;

/** Much quicker than `words` for long lists. */
const longs = (values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
const times = <T>(length: number, make: (i: number) => T): T[] =>
  Array.from({ length }, (_, i) => make(i));

function withData(data: Uint8Array, directories: Record<number, [number, number]>): Uint8Array {
  return buildPe({ sections: [{ name: '.data', data }], directories });
}

function endlessImports(): Uint8Array {
  const tables = new TableBuilder();
  const name = tables.add(ascii(`${'A'.repeat(60)}\0`));
  const thunks = tables.add(longs([...times(20_000, () => name), 0]));
  const all = tables.add(longs(times(20_000, () => [thunks, 0, 0, name, thunks]).flat()));
  return withData(tables.data, { 1: [all, MOST], 13: [all, MOST] });
}

/** Imports, delay imports and exports, each with `count` names that lie `stride` apart in `text`. */
function namesIn(text: Uint8Array, count: number, stride: number): Uint8Array {
  const tables = new TableBuilder();
  const first = tables.add(concat(text, words(4, [0])));
  const names = tables.add(longs(times(65_537, (i) => (i < count ? first + i * stride : 0))));
  const indexes = tables.add(new Uint8Array(2 * count));
  const directories: Record<number, [number, number]> = {
    0: [tables.add(longs([0, 0, 0, first, 1, MOST, count, names, names, indexes])), MOST],
    1: [tables.add(longs([names, 0, 0, first, names, 0, 0, 0, 0, 0])), MOST],
    13: [tables.add(longs([1, first, 0, names, names, ...times(11, () => 0)])), MOST],
  };
  return withData(tables.data, directories);
}

function manySections(count: number, nameOf: (i: number) => string, fileBytes: number): Uint8Array {
  const fields = { NumberOfSections: count, PointerToSymbolTable: 1 };
  const bytes = buildPe({ sections: [], fields, trailer: new Uint8Array(fileBytes) });
  for (let i = 0; i < count; i++) {
    const rest = longs([
      0x1000,
      0x1000 * i,
      0x20_0000 + i,
      0x200 * (i % 4096),
      0,
      0,
      0,
      0xe000_0020,
    ]);
    bytes.set(ascii(nameOf(i)), SECTION_TABLE + 40 * i);
    bytes.set(rest, SECTION_TABLE + 40 * i + 8);
  }
  return bytes;
}

/** Inert files by what they claim. */
export const HOSTILE_FILES: Record<string, () => Uint8Array> = {
  '65,535 overlapping sections': () => manySections(65_535, () => '.', 4500 * KIB),
  '2,048 scattered section names': () => manySections(2048, (i) => `/${4880 * i}`, 10_000 * KIB),
  'cyclic resources': () =>
    withData(resourceDirectory(new Array(5000).fill([3, SUBDIRECTORY])), {
      2: [FIRST_SECTION_RVA, MOST],
    }),
  '400 million imports': endlessImports,
  '4 billion exports, and 100 MB of names': () => namesIn(new Uint8Array(KIB).fill(1), 65_536, 0),
  'names scattered over 34 MB': () =>
    namesIn(new Uint8Array(2100 * 16 * KIB).fill(65), 2100, 16 * KIB),
  '4 GB of headers': () =>
    buildPe({
      fields: {
        SizeOfHeaders: MOST,
        SizeOfOptionalHeader: 0xffff,
        PointerToSymbolTable: 1,
        NumberOfSymbols: MOST,
      },
      directories: Object.fromEntries(times(16, (index) => [index, [0x200, MOST]])),
    }),
};
