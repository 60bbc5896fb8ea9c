import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { ascii, buildPe, concat, words } from '../../samples/writer/build-pe.ts';
import { checkSignature } from '../../testing/check-signature.ts';
import { parseLayout } from './parse.ts';

const DATA_BYTES = 1001;
const END = buildPe().length + DATA_BYTES;
const FAR = 900_000;

function nsis(flags, tableAt, gap = 0) {
  const header = concat(
    words(4, [flags, 0xdeadbeef]),
    ascii('NullsoftInst'),
    words(4, [0, DATA_BYTES]),
  );
  const trailer = concat(new Uint8Array(gap), header, new Uint8Array(DATA_BYTES - header.length));
  return buildPe({ directories: { 4: [tableAt, 4000] }, trailer });
}
const inno = buildPe({ directories: { 4: [FAR, 4000] } });
inno.set(ascii('InUn'), 0x30);
const missingIn = async (bytes) => (await parseLayout(memorySource(bytes))).missingBytes;

it.each([
  ['NSIS', nsis(1, FAR)],
  ["Debian's NSIS", nsis(1, FAR, 2560)],
  ['Inno Setup', inno],
])("takes %s's uninstaller with its installer's header as whole and unsigned", async (_, bytes) => {
  expect([await missingIn(bytes), (await checkSignature(bytes)).status]).toEqual([0, 'none']);
});

it.each([
  ['an installer', nsis(0, FAR)],
  ['an uninstaller, within its data', nsis(1, FAR).subarray(0, -1)],
  ['an uninstaller, within its sections', inno.subarray(0, -100)],
  ['a signed uninstaller, at its signature', nsis(1, END + 7)],
  ['any other program', buildPe({ directories: { 4: [FAR, 4000] } })],
])('still sees the cut in %s', async (_, bytes) => {
  expect(await missingIn(bytes)).toBeGreaterThanOrEqual(4000);
});
