import { expect, it } from 'vitest';
import { magic } from '../../../bytes/bytes.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import { ascii, concat } from '../../../samples/writer/build-pe.ts';
import { program, scopeOf, utf16 } from '../../../testing/stubs.ts';

const MARK = utf16('NUITKA_ONEFILE_PARENT');
const PAYLOAD = concat(magic('KAY\x28\xb5\x2f\xfd'), new Uint8Array(6 * MIB).fill(0x55));

async function stubOf(...data) {
  const imports = { 'KERNEL32.dll': ['CreateProcessW', 'SetConsoleCtrlHandler'] };
  const extraSection = { name: '.data', data: concat(...data) };
  return (await scopeOf(program({ code: 120 * KIB, imports, extraSection }))).stub?.id;
}

it('knows Nuitka by a payload that is linked in, before or after its text', async () => {
  expect(await stubOf(MARK, PAYLOAD)).toBe('nuitka');
  expect(await stubOf(PAYLOAD, MARK)).toBe('nuitka');
});

it('judges a program that has only the text, only the payload, or a copy of the whole', async () => {
  expect(await stubOf(MARK, PAYLOAD.subarray(8))).toBeUndefined();
  expect(await stubOf(PAYLOAD)).toBeUndefined();
  expect(
    await stubOf(ascii('MZ This program cannot be run in DOS'), MARK, PAYLOAD),
  ).toBeUndefined();
});
