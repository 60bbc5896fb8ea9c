import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { blobEntry } from '../bytes/entry.ts';
import { ascii, words } from '../samples/writer/build-pe.ts';
import { buildZip } from '../testing/build-zip.ts';
import { NEEDS_PASSWORD } from '../formats/archive/limits.ts';
import { readMember, walkEntry } from './walk.ts';

const HELLO = ascii('hello');
const HELLO_MD5 = '5d41402abc4b2a76b9719d911017c592';

async function walk(zip, password) {
  const found = [];
  const entry = blobEntry({ path: 'a.zip', file: new Blob([zip]) });
  await walkEntry(entry, { models: {}, password, onFile: (file) => void found.push(file) });
  return found.map(({ report: { file, error }, route }) => ({ ...file, error, route }));
}

/** Rewrites the size that the central directory gives for each member. */
function claiming(zip, size) {
  const bytes = Buffer.from(zip);
  for (let at = 0; (at = bytes.indexOf('PK\x01\x02', at + 1)) > 0;)
    bytes.set(words(4, [size]), at + 24);
  return bytes;
}

it('reports an archive, then what is in it, and can unpack any of that again', async () => {
  const zip = await buildZip({ 'in.zip': await buildZip({ 'd/x.txt': HELLO }), 'y.txt': HELLO });
  const found = await walk(zip);
  expect(found.map(({ name }) => name)).toEqual([
    'a.zip',
    'a.zip/in.zip',
    'a.zip/in.zip/d/x.txt',
    'a.zip/y.txt',
  ]);
  expect(found[2]).toMatchObject({ md5: HELLO_MD5, route: [0, 0] });
  expect(await readMember(memorySource(zip), [0, 0])).toEqual(HELLO);
});

it.each([true, false])(
  'tries "infected", then the given password (ZipCrypto: %s)',
  async (zipCrypto) => {
    const locked = (password) => buildZip({ x: HELLO }, { password, zipCrypto });
    expect((await walk(await locked('infected'), 'other'))[1].md5).toBe(HELLO_MD5);
    expect((await walk(await locked('secret'), 'secret'))[1].md5).toBe(HELLO_MD5);
    expect((await walk(await locked('secret'), 'wrong'))[1].error).toBe(NEEDS_PASSWORD);
  },
);

it('goes on after a damaged member', async () => {
  const zip = Buffer.from(await buildZip({ bad: ascii('spoilt'), good: HELLO }, { level: 0 }));
  zip[zip.indexOf('spoilt')] ^= 1;
  const [, bad, good] = await walk(zip);
  expect(bad.error).toMatch(/could not be unpacked/);
  expect(good.md5).toBe(HELLO_MD5);
});

it('says that an archive is cut short', async () => {
  const zip = await buildZip({ x: HELLO });
  expect((await walk(zip.subarray(0, -30))).at(-1).error).toMatch(/damaged or cut short/);
});

it('stops a bomb by its size, its lies or its depth', async () => {
  const zip = await buildZip({ a: new Uint8Array(2 ** 20), b: new Uint8Array(2 ** 20) });
  expect((await walk(claiming(zip, 200 * 2 ** 20))).map(({ error }) => error)).toEqual([
    undefined,
    expect.stringMatching(/zip bomb/),
  ]);
  expect((await walk(claiming(zip, 2 ** 31)))[1].error).toMatch(/over 512.0 MiB/);
  expect((await walk(claiming(zip, 10)))[1].error).toMatch(/could not be unpacked/);

  let nested = HELLO;
  for (let depth = 0; depth < 6; depth++) nested = await buildZip({ 'z.zip': nested });
  const found = await walk(nested);
  expect(found).toHaveLength(5);
  expect(found[4].error).toMatch(/only 3 deep/);
});

it('checks a file that calls itself a folder, and the files beside a bomb', async () => {
  const bomb = claiming(await buildZip({ a: HELLO, b: HELLO }), 200 * 2 ** 20);
  const zip = Buffer.from(await buildZip({ 'bomb.zip': bomb, hidden: HELLO }));
  const MSDOS_DIRECTORY = 0x10;
  zip.set(words(4, [MSDOS_DIRECTORY]), zip.lastIndexOf('PK\x01\x02') + 38);
  zip[zip.lastIndexOf('PK\x01\x02') + 5] = 0;
  expect((await walk(zip)).at(-1)).toMatchObject({ name: 'a.zip/hidden', md5: HELLO_MD5 });
});
