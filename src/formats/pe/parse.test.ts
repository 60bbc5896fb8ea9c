import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { extractFeatures } from '../../features/extract.ts';
import {
  ascii,
  buildPe,
  concat,
  HEADER_BYTES,
  IMAGE_BASE,
  words,
} from '../../samples/writer/build-pe.ts';
import { TableBuilder } from '../../samples/writer/build-tables.ts';
import { HEADER_FIELDS, headerVector } from './header-vector.ts';
import { parseLayout, parsePe } from './parse.ts';

const [EXPORT, IMPORT, CERTIFICATE, DELAY_IMPORT] = [0, 1, 4, 13];
const KERNEL = { dll: 'KERNEL32.dll', functions: ['ExitProcess', 'Sleep'] };
const USER = { dll: 'USER32.dll', functions: ['MessageBoxW'] };

async function parse(bytes) {
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  return layout && parsePe(source, layout);
}

function withTables(addDirectories, spec = {}) {
  const tables = new TableBuilder(spec.wide);
  const directories = addDirectories(tables);
  return buildPe({ sections: [{ name: '.rdata', data: tables.data }], directories, ...spec });
}

const everything = (wide) =>
  withTables(
    (tables) => ({
      [IMPORT]: tables.imports([KERNEL, { dll: 'COMCTL32.dll', functions: [17] }]),
      [DELAY_IMPORT]: tables.delayImports([USER]),
      [EXPORT]: tables.exports(['Open', 'Shut'], { unnamed: 1 }),
    }),
    { wide },
  );

describe.each([false, true])('wide: %s', (wide) => {
  it('reads headers, imports, delay imports and exports', async () => {
    const pe = await parse(everything(wide));
    expect(pe).toMatchObject({
      format: wide ? 'PE32+' : 'PE32',
      dos: { e_magic: 0x5a4d, e_lfanew: 0x80 },
      optional: { ImageBase: IMAGE_BASE, SizeOfHeapCommit: 0x1000, NumberOfRvaAndSizes: 16 },
      imports: [KERNEL, { dll: 'COMCTL32.dll', functions: ['ord17'] }],
      delayImports: [USER],
      exports: ['Open', 'Shut', 'ord3'],
      exportCount: 3,
      missingBytes: 0,
      damage: [],
    });
    expect('BaseOfData' in pe.optional).toBe(!wide);
    const text = 'kernel32.exitprocess,kernel32.sleep,comctl32.ord17';
    expect(pe.imphash).toBe(createHash('md5').update(text).digest('hex'));
    expect(Object.keys(headerVector(pe))).toEqual(HEADER_FIELDS);
    expect(Object.values(headerVector(pe)).every(Number.isFinite)).toBe(true);
  });

  it('answers every mutation with a result or a DamageError', async () => {
    const original = everything(wide);
    const edit = fc.tuple(
      fc.nat(original.length - 4),
      fc.constantFrom(0, 1, 0x1000, 2 ** 31, 2 ** 32 - 1),
    );
    const property = fc.asyncProperty(fc.array(edit), fc.nat(3000), async (edits, length) => {
      const bytes = original.slice();
      for (const [offset, value] of edits) bytes.set(words(4, [value]), offset);
      const pe = await parse(bytes.subarray(0, length)).catch((error) => {
        expect(error).toBeInstanceOf(DamageError);
      });
      for (const { offset, size } of pe?.regions ?? [])
        expect(offset + size).toBeLessThanOrEqual(length);
    });
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('ordinary files that other parsers have misread', () => {
  const importsOf = (libraries) => parse(withTables((t) => ({ [IMPORT]: t.imports(libraries) })));

  it('lists the DLLs after a descriptor with empty tables', async () => {
    const pe = await importsOf([KERNEL, { dll: 'empty.dll', functions: [] }, USER]);
    expect(pe).toMatchObject({ imports: [KERNEL, USER], damage: [] });
  });

  it.each([0, 0x7000_0000])(
    'reads FirstThunk when OriginalFirstThunk is %i',
    async (lookupTable) => {
      expect((await importsOf([{ ...KERNEL, lookupTable }])).imports).toEqual([KERNEL]);
    },
  );

  it('lists delay imports that hold virtual addresses', async () => {
    const bytes = withTables((t) => ({
      [DELAY_IMPORT]: t.delayImports([USER], { virtualAddresses: true }),
    }));
    expect((await parse(bytes)).delayImports).toEqual([USER]);
  });

  it("gives pefile's imphash for ordinals and for a .DRV", async () => {
    const pe = await importsOf([
      { dll: 'WS2_32.dll', functions: [115, 23, 9999] },
      { dll: 'wsock32.dll', functions: [10, 1107] },
      { dll: 'OLEAUT32.dll', functions: [2, 6] },
      { dll: 'WINSPOOL.DRV', functions: ['OpenPrinterW', 203] },
    ]);
    expect(pe.imports[0].functions).toEqual(['WSAStartup', 'socket', 'ord9999']);
    // From pefile 2024.8.26 on these bytes.
    expect(pe.imphash).toBe('82bfe5ced52c4ae1bd3b24cf3e8b0da0');
  });

  it('lists exports by ordinal when the name table is not valid', async () => {
    const options = { unnamed: 2, nameTable: 0xdead_0000 };
    const pe = await parse(withTables((t) => ({ [EXPORT]: t.exports([], options) })));
    expect(pe).toMatchObject({ exports: ['ord1', 'ord2'], damage: [] });
  });

  it('keeps export names that hold <, > or %', async () => {
    const names = ['vector<int>::at', '100%s'];
    expect((await parse(withTables((t) => ({ [EXPORT]: t.exports(names) })))).exports).toEqual(
      names,
    );
  });

  it('lists more than 8,192 exports, and says so where it cuts the list', async () => {
    const names = Array.from({ length: 9000 }, (_, i) => `f${i}`);
    const many = await parse(withTables((t) => ({ [EXPORT]: t.exports(names) })));
    expect(many).toMatchObject({ exports: names, exportCount: 9000, damage: [] });
    const cut = await parse(withTables((t) => ({ [EXPORT]: t.exports([], { unnamed: 70_000 }) })));
    expect(cut.exportCount).toBe(70_000);
    expect(cut.exports).toHaveLength(65_536);
    expect(cut.damage).toEqual([
      { fault: 'too-many-entries', part: 'export-table', listed: 65_536 },
    ]);
  });

  it('tells symbols, certificates and true overlay apart', async () => {
    const end = HEADER_BYTES + 0x200;
    const pe = await parse(
      buildPe({
        fields: { PointerToSymbolTable: end, NumberOfSymbols: 2 },
        directories: { [CERTIFICATE]: [end + 48, 64] },
        trailer: concat(new Uint8Array(36), words(4, [10]), new Uint8Array(6 + 2 + 64 + 100)),
      }),
    );
    expect(pe.regions.slice(2).map(({ kind, offset, size }) => [kind, offset - end, size])).toEqual(
      [
        ['symbols', 0, 46],
        ['certificates', 48, 64],
        ['overlay', 112, 100],
      ],
    );
  });

  it('takes entropy over the raw size where the virtual size is smaller', async () => {
    const data = Uint8Array.from({ length: 512 }, (_, i) => i);
    const bytes = buildPe({ sections: [{ name: '.text', data, virtualSize: 4 }] });
    const [{ offset, rawSize: size }] = (await parse(bytes)).sections;
    const features = await extractFeatures(memorySource(bytes), { ranges: [{ offset, size }] });
    expect(features.rangeEntropies).toEqual([8]);
  });

  it("resolves MinGW's /4 and /19", async () => {
    const data = new Uint8Array(512);
    const strings = ascii('.debug_aranges\0.debug_info\0');
    const bytes = buildPe({
      sections: ['/4', '/19'].map((name) => ({ name, data })),
      fields: { PointerToSymbolTable: HEADER_BYTES + 1024 },
      trailer: concat(words(4, [4 + strings.length]), strings),
    });
    const names = (await parse(bytes)).sections.map(({ name }) => name);
    expect(names).toEqual(['.debug_aranges', '.debug_info']);
  });

  it('maps a directory that lies in the headers directly', async () => {
    const tables = new TableBuilder(false, 0x300);
    const bytes = buildPe({ directories: { [EXPORT]: tables.exports(['EfiMain']) } });
    bytes.set(tables.data, 0x300);
    expect((await parse(bytes)).exports).toEqual(['EfiMain']);
  });

  it('reports what is there of a download cut short', async () => {
    const tables = new TableBuilder();
    const directories = { [IMPORT]: tables.imports([KERNEL]) };
    const sections = [
      { name: '.idata', data: tables.data },
      { name: '.rsrc', data: new Uint8Array(4096) },
    ];
    const pe = await parse(buildPe({ sections, directories }).subarray(0, -1000));
    expect(pe).toMatchObject({ imports: [KERNEL], missingBytes: 1000 });
  });

  it('does not call a file truncated for missing padding', async () => {
    const bytes = buildPe({ sections: [{ name: '.text', data: new Uint8Array(12) }] });
    expect((await parse(bytes.subarray(0, -500))).missingBytes).toBe(0);
  });
});

describe('damage', () => {
  it('costs only the damaged directory', async () => {
    const pe = await parse(
      withTables((t) => ({ [IMPORT]: [0x7000_0000, 40], [EXPORT]: t.exports(['Open']) })),
    );
    expect(pe).toMatchObject({ imports: [], imphash: null, exports: ['Open'] });
    expect(pe.damage).toEqual([{ fault: 'bad-pointer', part: 'import-table' }]);
  });

  it('keeps the other DLLs when one descriptor is damaged', async () => {
    let table;
    const bytes = withTables((t) => ({ [IMPORT]: (table = t.imports([KERNEL, USER])) }));
    bytes.set(words(4, [0x7000_0000]), table[0] - 0x1000 + HEADER_BYTES + 12);
    const pe = await parse(bytes);
    expect(pe.imports).toEqual([USER]);
    expect(pe.damage).toHaveLength(1);
  });

  it('stops at the ceilings on sections and imports', async () => {
    const trailer = new Uint8Array(65_535 * 40);
    const crowded = await parse(buildPe({ fields: { NumberOfSections: 65_535 }, trailer }));
    expect(crowded.sections).toHaveLength(2048);
    expect(crowded.damage).toEqual([
      { fault: 'too-many-entries', part: 'section-table', listed: 2048 },
    ]);

    const endless = [{ dll: 'a.dll', functions: new Array(70_000).fill(1) }];
    const pe = await parse(withTables((t) => ({ [IMPORT]: t.imports(endless) })));
    expect(pe.imports[0].functions).toHaveLength(65_536);
    expect(pe.damage[0]).toEqual({ fault: 'too-many-entries', part: 'import-table' });
  });

  it('tells a file that is no PE from one whose header breaks off', async () => {
    expect(await parse(ascii('hello'))).toBeNull();
    expect(await parse(concat(ascii('MZ'), new Uint8Array(200)))).toBeNull();
    await expect(parse(buildPe().subarray(0, 0xa0))).rejects.toThrow('past-the-end');
  });
});
