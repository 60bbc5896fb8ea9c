import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { threadUnpacker } from '../cli/thread-unpacker.ts';
import { MIB } from '../common/sizes.ts';
import { ascii, buildPe, concat, words } from '../samples/writer/build-pe.ts';
import { buildResources } from '../samples/writer/build-resources.ts';
import { buildZip } from '../testing/build-zip.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';
import { checksSaying, scanBytes } from '../testing/scan-bytes.ts';
import { withChild } from './find-child.ts';
import { walk } from './walk.ts';

const HELLO = ascii('hello');
const HELLO_MD5 = '5d41402abc4b2a76b9719d911017c592';
const ORDINARY = buildPe();
/** The stand-in detector alarms on this linker version alone. */
const FLAGGED = buildPe({ fields: { MinorLinkerVersion: 66 } });
const checks = {
  ...checksSaying('no-signs'),
  judge: (header) =>
    checksSaying(header.MinorLinkerVersion === 66 ? 'malware-like' : 'no-signs').judge(),
};

const scan = (name, bytes, passwords = []) => scanBytes(name, bytes, { checks, passwords });
const codes = (items) => items.map(({ code }) => code);

/** Rewrites the size that the central directory gives for each member. */
function claiming(zip, size) {
  const bytes = Buffer.from(zip);
  for (let at = 0; (at = bytes.indexOf('PK\x01\x02', at + 1)) > 0;)
    bytes.set(words(4, [size]), at + 24);
  return bytes;
}

function withResource(data, trailer) {
  const resources = buildResources(0x2000, [{ type: 10, name: 101, data }]);
  const sections = [
    { name: '.text', data: new Uint8Array(512).fill(0xcc) },
    { name: '.rsrc', data: resources },
  ];
  return buildPe({ sections, directories: { 2: [0x2000, resources.length] }, trailer });
}

it('names each file after its parent, and can find any of them again', async () => {
  const zip = await buildZip({ 'in.zip': await buildZip({ 'd/x.txt': HELLO }), 'y.txt': HELLO });
  const reports = await scan('a.zip', zip);
  expect(reports.map(({ file }) => [file.name, file.parent])).toEqual([
    ['a.zip', null],
    ['a.zip/in.zip/d/x.txt', 'a.zip/in.zip'],
    ['a.zip/in.zip', 'a.zip'],
    ['a.zip/y.txt', 'a.zip'],
  ]);
  expect(reports[1].file.md5).toBe(HELLO_MD5);
  const outermost = { name: 'a.zip', source: memorySource(zip) };
  const surroundings = { passwords: [], unpacker: threadUnpacker };
  const bytes = await withChild(outermost, [0, 0], surroundings, (child) => child.read(0, 9));
  expect([...bytes]).toEqual([...HELLO]);
});

it('does not count inert files', async () => {
  const attributes = concat(ascii('\0\x05\x16\x07'), new Uint8Array(99));
  const files = { 'tool.exe': ORDINARY, README: HELLO, '__MACOSX/._tool.exe': attributes };
  const [{ verdict }] = await scan('a.zip', await buildZip(files));
  expect(verdict).toMatchObject({ level: 'no-signs', outcome: 'no-signs' });
  expect(verdict.explanation).toBe(
    'The archive contains 1 program and 2 other files. Bytelens checked all of them, and found nothing harmful.',
  );
});

it('gives no all-clear for an archive of nothing but unknown data', async () => {
  const [{ verdict }] = await scan('a.zip', await buildZip({ 'a.bin': sampleBytes(9000) }));
  expect(verdict.level).toBe('not-assessed');
});

it('names the file to blame, however deep, and takes over its warning', async () => {
  const inner = await buildZip({ 'fine.exe': ORDINARY, 'invoice.pdf.exe': ORDINARY });
  const [{ verdict }] = await scan('a.zip', await buildZip({ 'in.zip': inner }));
  expect(verdict).toMatchObject({
    level: 'suspicious',
    outcome: 'warning',
    blame: 'a.zip/in.zip/invoice.pdf.exe',
    headline: expect.stringContaining('invoice.pdf.exe'),
  });
});

it('judges programs in resources and in appended data', async () => {
  const [carrier, ...carried] = await scan('a.exe', withResource(ORDINARY, ORDINARY));
  const [alone] = await scan('b.exe', ORDINARY);
  expect(carrier.verdict.explanation).toContain('contains 2 programs');
  expect(carried.map(({ file }) => [file.name.replace(/0x\w+/, ''), file.sha256])).toEqual([
    ['a.exe/resource Raw data #101', alone.file.sha256],
    ['a.exe/appended at ', alone.file.sha256],
  ]);
});

it.each([
  ['appended', async () => concat(ORDINARY, FLAGGED)],
  ['appended behind other bytes', async () => concat(ORDINARY, sampleBytes(777), FLAGGED)],
  ['second of two appended', async () => concat(ORDINARY, ORDINARY, FLAGGED)],
  [
    'in a section',
    async () => buildPe({ sections: [{ name: '.data', data: concat(HELLO, FLAGGED) }] }),
  ],
  ['in a resource', async () => withResource(FLAGGED)],
  ['in a zip in a resource', async () => withResource(await buildZip({ a: FLAGGED }))],
  ['in an appended zip', async () => concat(ORDINARY, await buildZip({ a: FLAGGED }))],
  ['behind a picture', async () => concat(ascii('GIF89a'), sampleBytes(500), FLAGGED)],
])('answers for a flagged program that is %s', async (_, build) => {
  const [{ verdict }] = await scan('a', await build());
  expect(verdict.level).toMatch(/suspicious|malware-like/);
  expect(verdict.blame).toMatch(/^a\//);
});

it.each([true, false])(
  'tries "infected", then each given password (ZipCrypto: %s)',
  async (zipCrypto) => {
    const locked = (password) => buildZip({ x: HELLO }, { password, zipCrypto });
    expect((await scan('a', await locked('infected'), ['other']))[1].file.md5).toBe(HELLO_MD5);
    expect((await scan('a', await locked('secret'), ['other', 'secret']))[1].file.md5).toBe(
      HELLO_MD5,
    );
    const [zip, member] = await scan('a', await locked('secret'), ['wrong']);
    expect(codes(member.gaps)).toEqual(['locked']);
    expect(zip.verdict).toMatchObject({ level: 'not-assessed', outcome: 'error' });
  },
);

it('goes on after a damaged member', async () => {
  const zip = Buffer.from(await buildZip({ bad: ascii('spoilt'), good: HELLO }, { level: 0 }));
  zip[zip.indexOf('spoilt')] ^= 1;
  const [outer, bad, good] = await scan('a.zip', zip);
  expect(codes(bad.gaps)).toEqual(['damaged']);
  expect(good.file.md5).toBe(HELLO_MD5);
  expect(outer.verdict.level).toBe('not-assessed');
});

it('says that an archive is cut short', async () => {
  const zip = await buildZip({ x: HELLO });
  expect(codes((await scan('a.zip', zip.subarray(0, -30)))[0].gaps)).toContain('truncated');
});

it('leaves a bomb as a gap, by its size, its lies or its depth', async () => {
  const zip = await buildZip({ a: new Uint8Array(MIB) });
  const gapsOf = async (bytes) => (await scan('a.zip', bytes)).flatMap(({ gaps }) => codes(gaps));
  expect(await gapsOf(claiming(zip, 300 * MIB))).toContain('expansion');
  expect(await gapsOf(claiming(zip, 2 ** 31))).toContain('oversized');
  expect(await gapsOf(claiming(zip, 10))).toContain('damaged');

  let nested = HELLO;
  for (let depth = 0; depth < 10; depth++) nested = await buildZip({ 'z.zip': nested });
  const reports = await scan('a.zip', nested);
  expect(reports).toHaveLength(9);
  expect(reports[1].gaps[0].message).toMatch(/8 levels inside one another/);
  expect(reports[0].verdict.level).toBe('not-assessed');
});

it('checks the files beside one that is too large', async () => {
  const large = claiming(await buildZip({ zeros: HELLO }), 260 * MIB);
  const [{ verdict }] = await scan(
    'a.zip',
    await buildZip({ 'large.zip': large, 'b.exe': FLAGGED }),
  );
  expect(verdict.blame).toBe('a.zip/b.exe');
});

it('checks a file that calls itself a folder', async () => {
  const zip = Buffer.from(await buildZip({ hidden: HELLO }));
  const MSDOS_DIRECTORY = 0x10;
  zip.set(words(4, [MSDOS_DIRECTORY]), zip.lastIndexOf('PK\x01\x02') + 38);
  zip[zip.lastIndexOf('PK\x01\x02') + 5] = 0;
  expect((await scan('a.zip', zip)).at(-1).file).toMatchObject({
    name: 'a.zip/hidden',
    md5: HELLO_MD5,
  });
});

it('keeps an alarm when a reader breaks down after it', async () => {
  const source = memorySource(concat(ORDINARY, FLAGGED, new Uint8Array(65 * MIB)));
  let isBroken = false;
  const read = async (...range) => (isBroken ? null.fault : source.read(...range));
  const entry = { path: 'a', size: source.size, open: (use) => use({ ...source, read }) };
  const { report } = await walk(entry, { checks, passwords: [], onFile: () => (isBroken = true) });
  expect(report.verdict.blame).toMatch(/^a\/appended/);
  expect(codes(report.gaps)).toContain('unreadable');
});

it('tells of an alarm deep inside before the files around it are finished', async () => {
  const inner = await buildZip({ 'a.pdf.exe': ORDINARY, 'last.txt': HELLO });
  const news = [];
  await scanBytes('a.zip', await buildZip({ 'b.zip': await buildZip({ 'c.zip': inner }) }), {
    onUpdate: ({ report }) => void news.push(report.verdict.blame),
    onFile: ({ report }) => void news.push(report.file.name.split('/').at(-1)),
  });
  expect(news.slice(0, news.indexOf('last.txt'))).toContain('a.zip/b.zip/c.zip/a.pdf.exe');
});

it('ends at the limit on nesting as at any other limit', async () => {
  let zip = HELLO;
  for (let depth = 0; depth < 10; depth++)
    zip = await buildZip({ [depth ? 'a.zip' : 'a.txt']: zip });
  expect((await scan('a.zip', zip))[0].verdict.outcome).toBe('not-assessed');
});
