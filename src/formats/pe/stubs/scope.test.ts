import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../../bytes/byte-source.ts';
import { parseLayout } from '../parse.ts';
import { ascii, buildPe, CODE, concat, words } from '../../../samples/writer/build-pe.ts';
import { examineScope } from './scope.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import { nsisPayload, program, scopeOf, withCertificates } from '../../../testing/stubs.ts';

const WRITABLE_CODE = 0xe000_0020;
const NOISE = Uint8Array.from({ length: 64 * KIB }, (_, i) => (i * 167 + (i >> 8)) & 0xff);
const PLAIN = new Uint8Array(64 * KIB).map((_, i) => i % 61);
const SMALL = program({ code: 8 * KIB });

describe('packers', () => {
  const packerOf = async (spec) => (await scopeOf(buildPe(spec))).packer;
  const upx = (names, data) => ({
    sections: [
      { name: names[0], data: new Uint8Array(), virtualSize: 0x2_0000 },
      { name: names[1], data },
    ].map((section) => ({ ...section, characteristics: WRITABLE_CODE })),
    fields: { AddressOfEntryPoint: 0x2_1000 },
  });

  it('names UPX by its layout, with its section names or its header', async () => {
    expect(await packerOf(upx(['UPX0', 'UPX1'], NOISE))).toBe('UPX');
    expect(await packerOf(upx(['a', 'b'], concat(ascii('UPX!'), NOISE)))).toBe('UPX');
    expect(await packerOf(upx(['a', 'b'], NOISE))).toBe('unknown');
  });

  it('names a packer that adds its loader behind the compressed code', async () => {
    const sections = [
      { name: '.text', data: NOISE, characteristics: WRITABLE_CODE },
      { name: '.aspack', data: PLAIN, characteristics: WRITABLE_CODE },
    ];
    expect(await packerOf({ sections, fields: { AddressOfEntryPoint: 0x1_1000 } })).toBe('ASPack');
  });

  it('is not misled by a section name, compressed data or a .NET file', async () => {
    const code = { name: 'UPX0', data: PLAIN, characteristics: CODE };
    expect(await packerOf({ sections: [code, { name: 'UPX1', data: NOISE }] })).toBeNull();
    const sections = [{ name: '.text', data: NOISE }];
    expect(await packerOf({ sections })).toBe('unknown');
    expect(await packerOf({ sections, directories: { 14: [0x1008, 72] } })).toBeNull();
  });
});

describe('unexplained overlay', () => {
  const unexplained = async (...parts) => (await scopeOf(...parts)).unexplainedOverlay;
  const withSymbols = (records, names) => {
    const fields = { PointerToSymbolTable: SMALL.length, NumberOfSymbols: records.length / 18 };
    return concat(program({ code: 8 * KIB, fields }), records, words(4, [names.length + 4]), names);
  };
  const symbol = concat(
    ascii('_main\0\0\0'),
    words(4, [16]),
    words(2, [1, 0x20]),
    words(1, [2, 0]),
  );
  const symbols = (count) => concat(...new Array(count).fill(symbol));

  it('starts at half of the file', async () => {
    expect(await unexplained(SMALL)).toBe(false);
    expect(await unexplained(SMALL, NOISE.subarray(0, SMALL.length - 100))).toBe(false);
    expect(await unexplained(SMALL, NOISE.subarray(0, SMALL.length + 100))).toBe(true);
  });

  it('leaves out a signature, but not what hides in the certificate table', async () => {
    expect(await unexplained(withCertificates(SMALL, 40 * KIB))).toBe(false);
    expect(await unexplained(withCertificates(SMALL, 100 * KIB, 8 * KIB))).toBe(true);
    expect(await unexplained(withCertificates(SMALL, MIB))).toBe(true);
    const noSignature = withCertificates(SMALL, NOISE.length);
    noSignature.set(NOISE, SMALL.length);
    expect(await unexplained(noSignature)).toBe(true);
  });

  it('leaves out symbols and their names', async () => {
    const names = ascii('_a_rather_long_function_name\0'.repeat(2000));
    expect(await unexplained(withSymbols(symbols(2000), names))).toBe(false);
  });

  it('counts a blob that is only declared to be symbols or names', async () => {
    const none = new Uint8Array();
    expect(await unexplained(withSymbols(NOISE.subarray(0, 18 * 3000), none))).toBe(true);
    expect(await unexplained(withSymbols(new Uint8Array(18 * 3000), none))).toBe(true);
    expect(await unexplained(withSymbols(symbols(300), NOISE))).toBe(true);
    expect(await unexplained(withSymbols(symbols(2), ascii('QUJD'.repeat(20_000))))).toBe(true);
  });

  it('counts the part of a section that is never loaded', async () => {
    const sections = (virtualSize) => [{ name: '.text', data: PLAIN, virtualSize }];
    expect(await unexplained(buildPe({ sections: sections(PLAIN.length) }))).toBe(false);
    expect(await unexplained(buildPe({ sections: sections(100) }))).toBe(true);
  });
});

describe('cost and damage', () => {
  it('reads little of a 5 GiB file with 20,000 imports', async () => {
    const functions = Array.from({ length: 20_000 }, (_, i) => i + 1);
    const start = program({ code: 64 * KIB, imports: { 'kernel32.dll': functions } });
    const reads = [];
    const source = {
      size: 5 * 2 ** 30,
      async read(offset, length) {
        reads.push(length);
        const bytes = new Uint8Array(Math.min(length, source.size - offset));
        bytes.set(start.subarray(offset, offset + bytes.length));
        return bytes;
      },
    };
    const scope = await examineScope(source, await parseLayout(source));
    expect(scope).toEqual({ stub: null, packer: null, unexplainedOverlay: true });
    expect(reads.length).toBeLessThan(30);
    expect(reads.reduce((sum, length) => sum + length)).toBeLessThan(MIB);
  });

  it('answers for any damaged file whose headers parse', async () => {
    const host = program({
      code: 40 * KIB,
      imports: { 'oleaut32.dll': ['SysAllocString'] },
      resource: { type: 16, name: 1, data: NOISE.subarray(0, 200) },
    });
    const file = withCertificates(concat(host, nsisPayload(PLAIN)), KIB);
    const place = fc.oneof(fc.nat(0x200), fc.integer({ min: host.length - KIB, max: host.length }));
    const edits = fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 30, size: 'max' });
    const property = fc.asyncProperty(edits, fc.nat(file.length), async (changes, cut) => {
      const damaged = file.slice();
      for (const [offset, byte] of changes) damaged[offset] = byte;
      const source = memorySource(damaged.subarray(0, file.length - (cut % 2) * cut));
      const layout = await parseLayout(source).catch(() => null);
      fc.pre(layout !== null);
      expect((await examineScope(source, layout)).stub).toBeNull();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
