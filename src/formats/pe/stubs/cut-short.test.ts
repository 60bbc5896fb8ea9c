import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { magic } from '../../../bytes/bytes.ts';
import { KIB } from '../../../common/sizes.ts';
import { ascii, concat, words } from '../../../samples/writer/build-pe.ts';
import * as stubs from '../../../testing/stubs.ts';

const { program, scopeOf } = stubs;
const BODY = createHash('shake256', { outputLength: 200 * KIB }).digest();
const PLAIN = program({ code: KIB });
const cutOf = async (...parts) => (await scopeOf(...parts)).cutShort;

const cabinet = concat(ascii('MSCF'), words(4, [0, 28 + BODY.length, 0, 0, 0, 0x103]), BODY);
const inno = (total) => stubs.innoLoader(words(4, [1, total, 0, 0, 0, total - 64, 0, 0]));
const burnStub = (size) => {
  const fields = [0xf14300, 2, 0, 0, 0, 0, size, 0, 0, 0, 1, 2, 1000, BODY.length - 1000];
  return program({ code: KIB, extraSection: { name: '.wixburn', data: words(4, fields) } });
};
const burn = concat(burnStub(burnStub(0).length), BODY);
const bundleAt = stubs.dotnetHost(0).length + BODY.length - 13;

describe('a payload that states its length', () => {
  it.each([
    ['NSIS', concat(program(stubs.NSIS), stubs.nsisPayload(BODY))],
    ['NSIS behind a changed stub', concat(PLAIN, stubs.nsisPayload(BODY))],
    ['7z', concat(PLAIN, ascii(';!@Install@!UTF-8!'), stubs.sevenZipPayload(BODY))],
    ['a cabinet', concat(PLAIN, cabinet)],
    ['Inno Setup', concat(inno(inno(64).length + BODY.length), BODY)],
    ['WiX', burn],
    ['a .NET bundle', concat(stubs.dotnetHost(bundleAt), BODY)],
  ])('tells how much of %s is missing', async (_, whole) => {
    expect(await cutOf(whole)).toBeUndefined();
    expect(await cutOf(whole, BODY)).toBeUndefined();
    for (const missingBytes of [1, 150_000]) {
      expect(await cutOf(whole.subarray(0, -missingBytes))).toEqual({ missingBytes });
    }
  });

  it('is not missing from the engine that WiX keeps for uninstalling', async () => {
    expect(await cutOf(burn.subarray(0, 1000 - BODY.length))).toBeUndefined();
  });

  it('is not a mention of a signature', async () => {
    expect(await cutOf(PLAIN, magic("7z\xbc\xaf'\x1c\0\x04"), BODY)).toBeUndefined();
    expect(await cutOf(PLAIN, magic('MSCF\0\0\0\0'), BODY)).toBeUndefined();
  });
});

describe('a payload that keeps its index last', () => {
  const unzip = program({ code: 24 * KIB, text: ascii('UnZipSFX\0Info-ZIP') });

  it.each([
    ['a zip', unzip, stubs.zipPayload(concat(magic('PK\x03\x04'), BODY))],
    [
      'PyInstaller',
      program(stubs.PYINSTALLER),
      stubs.pyInstallerPayload(concat(magic('x\xda'), BODY)),
    ],
  ])('is cut short without it: %s', async (_, stub, payload) => {
    expect(await cutOf(stub, payload)).toBeUndefined();
    expect(await cutOf(stub, payload.subarray(0, -5000))).toEqual({});
    expect(await cutOf(stub, payload, new Uint8Array(100 * KIB))).toBeUndefined();
  });
});
