import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ascii,
  buildPe,
  concat,
  HEADER_BYTES,
  IMAGE_BASE,
  words,
} from '../../../samples/writer/build-pe.ts';
import {
  buildResources,
  buildVersion,
  resourceDirectory,
  utf16,
} from '../../../samples/writer/build-resources.ts';
import { TableBuilder } from '../../../samples/writer/build-tables.ts';
import { evidenceOf } from '../../../testing/evidence-of.ts';
import { CAPABILITY_RULES } from './capability-rules.ts';
import measured from './capability-shares.json';

const RVA = 0x1000;
const HIGH_BIT = 0x8000_0000;
const [IMPORTS, RESOURCES, DEBUG, TLS, LOAD_CONFIG, DELAY_IMPORTS, CLR] = [1, 2, 6, 9, 10, 13, 14];

/** A file whose one section starts with a directory's data. */
const withDirectory = (index, data, { size = data.length, virtualSize, ...spec } = {}) =>
  buildPe({
    sections: [{ name: '.rdata', data, virtualSize }],
    directories: { [index]: [RVA, size] },
    ...spec,
  });
const withResources = (...resources) => withDirectory(RESOURCES, buildResources(RVA, resources));
const debugEntry = (type, rva = 0, size = 0) => words(4, [0, 0, 0, type, size, rva, 0]);
const codeView = (path) => concat(ascii('RSDS'), new Uint8Array(20), ascii(`${path}\0`));
const VERSION = {
  type: 16,
  name: 1,
  data: buildVersion([1, 2, 3, 4], { Comments: '', CompanyName: 'Acme', Legal: '', Odd: 'kept' }),
};

describe('resources', () => {
  it('keeps the other version strings where some are empty', async () => {
    expect((await evidenceOf(withResources(VERSION))).version).toEqual({
      fileVersion: '1.2.3.4',
      productVersion: '1.2.3.4',
      strings: [
        { name: 'CompanyName', value: 'Acme' },
        { name: 'Odd', value: 'kept' },
      ],
    });
  });

  it('names their types, and a program among them', async () => {
    const bytes = withResources({ type: 'BIN', name: 7, data: buildPe() }, VERSION);
    expect((await evidenceOf(bytes)).resources).toMatchObject([
      { type: 'BIN', name: '#7', language: 0x409, size: 1536, content: 'Windows program (x86)' },
      { type: 'Version', content: null },
    ]);
  });

  it('skips entries that point outside the section, and keeps the rest', async () => {
    const icon = { type: 3, name: 1, data: ascii('icon') };
    const data = buildResources(RVA, [icon, { ...icon, type: 4 }, VERSION]);
    data.set(words(4, [HIGH_BIT + 0x7000]), 20);
    data.set(words(4, [0x7fff_0000]), 40 + 64 + 48);
    const { resources, version, notes } = await evidenceOf(withDirectory(RESOURCES, data));
    expect([resources.length, version.fileVersion]).toEqual([1, '1.2.3.4']);
    expect(notes).toEqual(['A resource is not in a valid format.']);
  });

  it('ends a directory that holds itself thousands of times', async () => {
    const cycle = resourceDirectory(Array(5000).fill([1, HIGH_BIT]));
    const { resources, notes } = await evidenceOf(withDirectory(RESOURCES, cycle));
    expect([resources, notes.at(-1)]).toEqual([[], expect.stringContaining('too many entries')]);
  });

  it.each([ascii, (text) => utf16(`\ufeff${text}`)])(
    "reads a manifest's level, not the examples in its comments",
    async (encode) => {
      const text = `<!-- <requestedExecutionLevel level="asInvoker"/> -->
        <v3:requestedExecutionLevel uiAccess="false" level='requireAdministrator'/>`;
      const { manifest } = await evidenceOf(
        withResources({ type: 24, name: 1, data: encode(text) }),
      );
      expect(manifest).toMatchObject({ privilege: 'requireAdministrator', text });
    },
  );
});

describe('directories', () => {
  it('finds a Rich header at 0x200', async () => {
    const clear = concat(ascii('DanS'), words(4, [0, 0, 0, 0x0104_7809, 12]));
    const mask = words(4, [0x1234_5678]);
    const bytes = buildPe();
    bytes.copyWithin(0x240, 0x80, 0x200).fill(0, 0x80, 0x200);
    bytes.set(words(4, [0x240]), 0x3c);
    bytes.set(
      concat(
        clear.map((byte, i) => byte ^ mask[i % 4]),
        ascii('Rich'),
        mask,
      ),
      0x200,
    );
    const { rich, builtWith } = await evidenceOf(bytes);
    expect(rich).toEqual({
      offset: 0x200,
      checksumMatches: false,
      hash: createHash('md5').update(clear).digest('hex'),
      entries: [{ product: 0x104, build: 30729, count: 12 }],
    });
    expect(builtWith[0].name).toBe('Microsoft Visual C++');
  });

  it('maps a debug directory in the headers directly', async () => {
    const bytes = buildPe({ directories: { [DEBUG]: [0x300, 28] } });
    bytes.set(concat(debugEntry(2, 0x300 + 28, 64), codeView('/build/boot.pdb')), 0x300);
    expect((await evidenceOf(bytes)).debug.path).toBe('/build/boot.pdb');
  });

  it("shows a reproducible build's time stamp as a hash, and any other as a date", async () => {
    const timeOf = async (TimeDateStamp, type = 13) =>
      (await evidenceOf(withDirectory(DEBUG, debugEntry(type), { fields: { TimeDateStamp } })))
        .buildTime;
    expect(await timeOf(1e9, 16)).toMatchObject({ kind: 'hash', date: null });
    expect(await timeOf(1e9)).toMatchObject({ kind: 'date', date: '2001-09-09T01:46:40Z' });
    expect(await timeOf(0)).toMatchObject({ kind: 'placeholder', date: null });
    expect(await timeOf(0xc0ffee00)).toMatchObject({ kind: 'implausible', date: null });
  });

  it.each([4, 8])(
    'accepts a TLS index in the zero-filled tail (%i-byte addresses)',
    async (width) => {
      const address = (offset) => IMAGE_BASE + RVA + offset;
      const data = words(width, [
        0,
        0,
        address(0x800),
        address(6 * width),
        0,
        0,
        address(0x100),
        0,
      ]);
      const bytes = withDirectory(TLS, data, { virtualSize: 0x1000, wide: width === 8 });
      expect(await evidenceOf(bytes)).toMatchObject({ tls: { callbacks: [0x1100] }, notes: [] });
    },
  );

  it('cuts endless tables, with a note', async () => {
    const endless = words(4, Array(2000).fill(IMAGE_BASE + RVA));
    const { tls, notes } = await evidenceOf(withDirectory(TLS, endless));
    expect([tls.callbacks.length, notes.length]).toEqual([64, 1]);
    const { debug } = await evidenceOf(withDirectory(DEBUG, endless, { size: 0xffff_ffff }));
    expect(debug.entries).toHaveLength(32);
  });

  it('counts a protection only where the file can have it', async () => {
    const enabledIn = async (bytes) =>
      (await evidenceOf(bytes)).mitigations.filter((m) => m.enabled).map(({ name }) => name);
    const fields = { DllCharacteristics: 0x4140 };
    expect(await enabledIn(buildPe({ fields: { ...fields, Characteristics: 0x103 } }))).toEqual([
      'DEP',
    ]);
    const config = words(4, [92, ...Array(14).fill(0), 1, 1, 0, 0, 0, 0, 0, 0x100]);
    expect(await enabledIn(withDirectory(LOAD_CONFIG, config, { fields }))).toEqual([
      'ASLR',
      'DEP',
      'Control Flow Guard',
      'Stack cookie',
      'SafeSEH',
    ]);
  });

  it('says what an overlay starts like', async () => {
    const { overlays } = await evidenceOf(buildPe({ trailer: ascii('%PDF-1.7 and so on') }));
    expect(overlays).toEqual([{ offset: 1536, size: 18, content: 'PDF document' }]);
  });
});

describe('capabilities', () => {
  async function capabilitiesOf(imports, delayed = []) {
    const tables = new TableBuilder();
    const directories = {
      [IMPORTS]: tables.imports(imports),
      [DELAY_IMPORTS]: tables.delayImports(delayed),
    };
    const bytes = buildPe({ sections: [{ name: '.text', data: tables.data }], directories });
    return (await evidenceOf(bytes)).capabilities;
  }
  const kernel = (...functions) => ({ dll: 'KERNEL32.dll', functions });

  it('joins imports and delay imports, and puts the rarest first', async () => {
    const imports = [kernel('CreateProcessW', 'WriteProcessMemory')];
    expect(await capabilitiesOf(imports, [kernel('CreateRemoteThread')])).toMatchObject([
      { attack: { id: 'T1055' }, rarity: 'rare' },
      { functions: ['kernel32.dll!CreateProcessW'], rarity: 'common' },
    ]);
  });

  it('needs every part of one, from the right library', async () => {
    const half = [kernel('WriteProcessMemory'), { dll: 'db.dll', functions: ['connect'] }];
    expect(await capabilitiesOf(half)).toEqual([]);
    const byOrdinal = [{ dll: 'WS2_32.dll', functions: [4] }];
    expect(await capabilitiesOf(byOrdinal)).toMatchObject([{ id: 'connect' }]);
  });

  it('has a measured share for each', () => {
    for (const { shares } of Object.values(measured)) {
      expect(Object.keys(shares)).toEqual(CAPABILITY_RULES.map(({ id }) => id));
    }
  });
});

describe('what built it', () => {
  it("reads a runtime's mark in constant data, but not in appended data", async () => {
    const mark = ascii('/rustc/0123/library/core');
    const inside = await evidenceOf(buildPe({ sections: [{ name: '.rdata', data: mark }] }));
    expect(inside.builtWith).toMatchObject([
      { name: 'Rust', evidence: expect.stringContaining('/rustc/') },
    ]);
    expect((await evidenceOf(buildPe({ trailer: mark }))).builtWith).toMatchObject([
      { name: 'LLVM (Clang)' },
    ]);
  });

  it('warns that the imports of a .NET program say little', async () => {
    expect(await evidenceOf(withDirectory(CLR, new Uint8Array(72)))).toMatchObject({
      builtWith: [{ name: '.NET' }],
      capabilityLimits: expect.stringContaining('.NET'),
    });
  });
});

it('answers every mutation with plain data', async () => {
  const data = buildResources(RVA, [VERSION, { type: 'BIN', name: 1, data: ascii('MZ') }]);
  const directories = [RESOURCES, DEBUG, TLS, LOAD_CONFIG].map((index) => [index, [RVA, 280]]);
  const bytes = buildPe({
    sections: [{ name: '.rsrc', data }],
    directories: Object.fromEntries(directories),
  });
  const change = fc.tuple(
    fc.integer({ min: HEADER_BYTES, max: HEADER_BYTES + data.length }),
    fc.nat(255),
  );
  const isPlain = async (changes) => {
    const evidence = await evidenceOf(
      changes.reduce((all, [at, value]) => all.with(at, value), bytes),
    );
    expect(JSON.parse(JSON.stringify(evidence))).toStrictEqual(evidence);
  };
  await fc.assert(fc.asyncProperty(fc.array(change), isPlain), { seed: 1, numRuns: 300 });
}, 60_000);
