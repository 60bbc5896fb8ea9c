import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { crc32 } from 'hash-wasm';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { magic } from '../../bytes/bytes.ts';
import { threadUnpacker } from '../../cli/thread-unpacker.ts';
import { MIB } from '../../common/sizes.ts';
import { ascii, concat, words } from '../../samples/writer/build-pe.ts';
import { ScanBudget } from '../../scan/budget.ts';
import { withChild } from '../../scan/find-child.ts';
import { archiveFixture, buildRar, packedFiles, plainZip } from '../../testing/archives.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { childHashes, findingCodes, gapCodes, sha256Of } from '../../testing/report-parts.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';
import { identify } from '../identify.ts';

const FILES = packedFiles();
const { 'notes.txt': NOTES, 'tool.exe': TOOL } = FILES;
const HASHES = { 'notes.txt': await sha256Of(NOTES), 'tool.exe': await sha256Of(TOOL) };
const TOOL_HASH = HASHES['tool.exe'];
const LINK_START = words(4, [0x4c, 0x21401, 0, 0xc0, 0x46000000]);
const FAULTS = '../shared/samples/faults';

const hashesIn = async (name, bytes, passwords = []) =>
  childHashes(await scanBytes(name, bytes, { passwords }));
const find = (bytes, text) => Buffer.from(bytes).indexOf(text, 0, 'latin1');
/** Its members, without the directory. */
const membersOf = (zip) => zip.subarray(0, find(zip, 'PK\x01\x02'));

/** Rewrites the size of the first member, in its header and in the directory. */
function claiming(zip, size) {
  for (const at of [22, find(zip, 'PK\x01\x02') + 24]) zip.set(words(4, [size]), at);
  return zip;
}

/** An unpacker that counts its commands. */
function counting() {
  const unpacker = { runs: 0, run: (command) => (unpacker.runs++, threadUnpacker.run(command)) };
  return unpacker;
}

it.each([
  ['solid.7z', '7z'],
  ['lzma.zip', 'zip'],
  ['ppmd.zip', 'zip'],
  ['bzip2.zip', 'zip'],
  ['deflate64.zip', 'zip'],
  ['files.cab', 'cab'],
  ['files.wim', 'wim'],
  ['files.tar', 'tar'],
  ['files.iso', 'iso'],
  ['udf.iso', 'iso'],
  ['fat.img', 'fat'],
  ['fixed.vhd', 'vhd'],
  ['dynamic.vhd', 'vhd'],
])('opens %s by its content', async (name, format) => {
  const reports = await scanBytes('download', archiveFixture(name));
  expect(reports[0]).toMatchObject({ file: { format }, gaps: [], verdict: { level: 'no-signs' } });
  expect(childHashes(reports)).toMatchObject(HASHES);
});

it.each(['files.tgz', 'files.tar.xz', 'files.tar.bz2', 'files.tar.zst'])(
  'opens %s and its tar',
  async (name) => {
    const reports = await scanBytes(name, archiveFixture(name));
    expect(reports[0].gaps).toEqual([]);
    expect(childHashes(reports)['files.tar/tool.exe']).toBe(TOOL_HASH);
  },
);

it("gives the streams of an NTFS disk's files, and not its tables", async () => {
  const reports = await scanBytes('a.vhd', archiveFixture('ntfs.vhd'));
  expect(reports[0].gaps).toEqual([]);
  expect(childHashes(reports)).toEqual({
    'notes.txt': HASHES['notes.txt'],
    'notes.txt:hidden': TOOL_HASH,
  });
});

it('names a member that has no name after its archive', async () => {
  expect(await hashesIn('tool.7z', archiveFixture('nameless.7z'))).toEqual({ tool: TOOL_HASH });
});

it('opens RAR', async () => {
  expect(await hashesIn('a', buildRar(FILES))).toEqual(HASHES);
});

it("is not misled by a comment that imitates 7-Zip's output", async () => {
  const comment = '- notes.txt\n}\n\n----------\nPath = tool.exe\nFolder = +\n\n{\nend';
  const reports = await scanBytes(
    'a.zip',
    concat(plainZip(FILES).subarray(0, -2), words(2, [comment.length]), ascii(comment)),
  );
  expect(childHashes(reports)).toEqual(HASHES);
  expect(reports[0].facts.archive).toMatchObject({ files: 2, comment });
});

it('finds any child again, alone', async () => {
  const zip = concat(
    plainZip({ 'A.class': TOOL, 'a.7z': archiveFixture('solid.7z'), b: NOTES }),
    plainZip(FILES),
  );
  const found = [];
  await scanBytes('a.zip', zip, { onFile: (file) => void found.push(file) });
  expect(found).toHaveLength(9);
  const surroundings = { passwords: [], unpacker: threadUnpacker };
  for (const { route, report } of found) {
    const hash = async (child) => sha256Of(await child.read(0, child.size));
    expect(
      await withChild({ name: 'a.zip', source: memorySource(zip) }, route, surroundings, hash),
    ).toBe(report.file.sha256);
  }
});

describe('passwords', () => {
  it('leaves members locked until one of those given fits', async () => {
    const bytes = archiveFixture('locked.7z');
    expect(await hashesIn('a', bytes, ['wrong'])).toEqual({
      'notes.txt': 'locked',
      'tool.exe': 'locked',
    });
    expect(await hashesIn('a', bytes, ['wrong', 'secret'])).toEqual(HASHES);
  });

  it('opens a locked directory', async () => {
    const bytes = archiveFixture('locked-names.7z');
    expect(gapCodes((await scanBytes('a', bytes, { passwords: ['wrong'] }))[0])).toEqual([
      'locked',
    ]);
    expect(await hashesIn('a', bytes, ['wrong', 'secret'])).toEqual(HASHES);
  });

  it('takes an accented one, whichever way the zip encoded it', async () => {
    expect(await hashesIn('a', archiveFixture('dos-password.zip'), ['pässwort'])).toEqual(HASHES);
    const zip = await buildZip(FILES, { password: 'pässwort' });
    expect(await hashesIn('a', zip, ['pässwort'.normalize('NFD')])).toEqual(HASHES);
  });

  it('opens a zip in a zip with two', async () => {
    const zip = await buildZip(
      { in: await buildZip(FILES, { password: 'two' }) },
      { password: 'one' },
    );
    expect((await hashesIn('a', zip, ['one', 'two']))['in/tool.exe']).toBe(TOOL_HASH);
  });

  it('calls a member locked though a wrong password passes its check byte, in one pass for each', async () => {
    // About one in 256 does.
    const files = Object.fromEntries(
      Array.from({ length: 1000 }, (_, i) => [i, ascii(`file ${i}`)]),
    );
    const zip = await buildZip(files, { password: 'secret', zipCrypto: true, level: 0 });
    const unpacker = counting();
    const hashes = childHashes(await scanBytes('a', zip, { passwords: ['wrong'], unpacker }));
    expect(new Set(Object.values(hashes))).toEqual(new Set(['locked']));
    expect(unpacker.runs).toBe(3);
  });
});

describe('what a zip hides', () => {
  const first = plainZip({ 'notes.txt': NOTES });
  const second = plainZip({ 'tool.exe': TOOL });

  function withUnlisted(members) {
    const zip = concat(membersOf(first), members, first.subarray(membersOf(first).length));
    zip.set(words(4, [membersOf(first).length + members.length]), zip.length - 6);
    return zip;
  }

  it.each([
    ['a second zip', async () => concat(first, second)],
    ['a first zip', async () => concat(second, first)],
    ['a member behind the listed ones', async () => withUnlisted(membersOf(second))],
    [
      'a member whose size follows it',
      async () => withUnlisted(membersOf(await buildZip({ 'tool.exe': TOOL }))),
    ],
    ['a member before the listed ones', async () => concat(membersOf(second), first)],
    ['a program between its parts', async () => withUnlisted(TOOL)],
    ['a program behind it', async () => concat(first, TOOL)],
    ['a program before it', async () => concat(ascii('junk'), TOOL, first)],
    ['a folder with content', async () => plainZip({ 'notes.txt': NOTES, 'tool/': TOOL })],
    [
      'a name that repeats',
      async () =>
        Buffer.from(
          Buffer.from(plainZip({ aaaa: NOTES, bbbb: TOOL }))
            .toString('latin1')
            .replaceAll('bbbb', 'aaaa'),
          'latin1',
        ),
    ],
    ['the start of a shortcut', async () => concat(LINK_START, plainZip(FILES))],
    [
      'the start of a script',
      async () => concat(ascii('#!/bin/sh\n'.repeat(999)), plainZip(FILES)),
    ],
    ['a split mark', async () => concat(ascii('PK00'), plainZip(FILES))],
  ])('%s', async (_, build) => {
    const reports = await scanBytes('a.zip', await build());
    expect(reports[0].file.format).toBe('zip');
    expect(reports.map(({ file }) => file.sha256)).toEqual(
      expect.arrayContaining(Object.values(HASHES)),
    );
  });

  it('reads a zip whose offsets count from the start of the program before it', async () => {
    const zip = await buildZip(FILES, { offset: TOOL.length });
    const reports = await scanBytes('a.exe', concat(TOOL, zip));
    expect(reports.flatMap(gapCodes)).toEqual([]);
    expect(reports[1].file.sha256).toBe(HASHES['notes.txt']);
  });

  it('says that a member was not listed', async () => {
    expect(findingCodes((await scanBytes('a.zip', withUnlisted(membersOf(second))))[0])).toContain(
      'unlisted-member',
    );
  });
});

describe('bad archives', () => {
  it.each([
    ['zip', () => plainZip(FILES)],
    ['7z', () => archiveFixture('solid.7z')],
    ['rar', () => buildRar(FILES)],
    ['cab', () => archiveFixture('files.cab')],
    ['iso', () => archiveFixture('files.iso')],
    ['gz', () => gzipSync(TOOL)],
  ])('calls a %s that is cut short truncated', async (_, build) => {
    const reports = await scanBytes('a', build().subarray(0, -40));
    expect(reports[0].verdict.level).toBe('not-assessed');
    expect(gapCodes(reports[0])).toContain('truncated');
  });

  it('checks the whole members of a zip that is cut short', async () => {
    const zip = membersOf(plainZip({ 'tool.exe': TOOL, 'notes.txt': NOTES })).subarray(0, -5);
    expect(await hashesIn('a', zip)).toEqual({ 'tool.exe': TOOL_HASH, 'notes.txt': 'truncated' });
  });

  it.each([
    [2 ** 31, 'oversized'],
    [260 * MIB, 'expansion'],
    [10, 'damaged'],
  ])('checks the sibling of a member that claims %d bytes', async (size, gap) => {
    expect(await hashesIn('a', claiming(plainZip(FILES), size))).toEqual({
      'notes.txt': gap,
      'tool.exe': TOOL_HASH,
    });
  });

  it('refuses a stream that expands without end, and still checks its sibling', async () => {
    const bomb = concat(...Array(40).fill(gzipSync(new Uint8Array(8 * MIB))));
    expect(await hashesIn('a', plainZip({ 'bomb.gz': bomb, 'tool.exe': TOOL }))).toMatchObject({
      'bomb.gz/bomb': 'expansion',
      'tool.exe': TOOL_HASH,
    });
  });

  it('stops opening archives in a bomb made of small ones', async () => {
    const unpacker = counting();
    const budget = new ScanBudget(0);
    while (!budget.admit(MIB));
    const zip = await identify('a.zip', memorySource(plainZip(FILES)));
    const { gaps } = await zip.format.read(zip.file, { budget, unpacker, passwords: [] });
    expect([gaps[0].code, unpacker.runs]).toEqual(['expansion', 0]);
  });

  it('finds a padded program suspicious, but not padded data', async () => {
    const scan = async (name) =>
      (await scanBytes('a', claiming(plainZip({ [name]: TOOL }), 700 * MIB)))[0];
    expect((await scan('setup.exe')).verdict).toMatchObject({
      level: 'suspicious',
      headline: expect.stringContaining('padded'),
    });
    expect((await scan('disk.raw')).verdict.level).toBe('not-assessed');
  });

  it.each([
    ['archive-links', () => archiveFixture('links.tar')],
    ['escaping-names', () => plainZip({ '../../x': NOTES, 'tool.exe': TOOL })],
    ['escaping-names', () => plainZip({ 'C:\\x': NOTES, 'tool.exe': TOOL })],
    ['split-archive', () => buildRar(FILES, { isVolume: true })],
  ])('gives the gap %s, and checks the rest', async (gap, build) => {
    const reports = await scanBytes('a', build());
    expect(gapCodes(reports[0])).toEqual([gap]);
    expect(childHashes(reports)).toMatchObject({ 'tool.exe': TOOL_HASH });
  });

  it.each(['a.7z.001', 'a.7z.002'])('knows %s for one part of several', async (name) => {
    const [part] = await scanBytes(
      name,
      archiveFixture('split.7z.001').subarray(name.endsWith('1') ? 0 : 9),
    );
    expect(part.verdict.headline).toMatch(/one part of a split archive/);
  });

  it('looks behind a compressed stream', async () => {
    const reports = await scanBytes('a.gz', concat(gzipSync(NOTES), TOOL));
    expect(gapCodes(reports[0])).toEqual(['trailing-data']);
    expect(Object.values(childHashes(reports))).toEqual(Object.values(HASHES));
  });

  it('reads a file that is two kinds as its name says', async () => {
    const both = archiveFixture('files.iso');
    both.set(plainZip({ decoy: NOTES }));
    expect(await hashesIn('a.iso', both)).toEqual(HASHES);
    expect(await hashesIn('a.zip', both)).toMatchObject({ decoy: HASHES['notes.txt'] });
  });
});

describe('packages', () => {
  const JAVA = {
    'META-INF/MANIFEST.MF': NOTES,
    'A.class': magic('\xca\xfe\xba\xbe'),
    'B.class': magic('\xca\xfe\xba\xbe'),
  };

  it('does not clear damaged Java classes, and checks whatever only has their name', async () => {
    const reports = await scanBytes('a.jar', plainZip({ 'C.class': TOOL, ...JAVA }));
    expect(reports[0]).toMatchObject({
      file: { format: 'jar' },
      gaps: [{ code: 'holds-unexamined', count: 2 }],
    });
    expect(childHashes(reports)['C.class']).toBe(TOOL_HASH);
  });

  it.each([
    ['a.apk', 'apk'],
    ['a.zip', 'zip'],
  ])('checks the programs in %s, whatever its first member says', async (name, format) => {
    const reports = await scanBytes(
      name,
      plainZip({ 'AndroidManifest.xml': NOTES, 'classes.dex': NOTES, 'tool.exe': TOOL }),
    );
    expect([reports[0].file.format, ...gapCodes(reports[0])]).toEqual([format, 'unsupported']);
    expect(childHashes(reports)['tool.exe']).toBe(TOOL_HASH);
  });
});

it.skipIf(!existsSync(FAULTS))('opens the faulty zips in ../shared', async () => {
  const names = ['two-zips-joined', 'lzma-member', 'accented-password', 'zc-false-accept'];
  for (const name of names) {
    const [zip] = await scanBytes(name, readFileSync(`${FAULTS}/${name}.zip`), {
      passwords: ['pässwort', 'secret'],
    });
    expect(zip.gaps).toEqual([]);
  }
});

it.each([
  ['a.js', ['two-names']],
  ['_.txt', []],
])('compares %s with the name in its Unicode field', async (name, gaps) => {
  const checksum = words(4, [parseInt(await crc32(name), 16)]);
  const extra = { 0x7075: concat(words(1, [1]), checksum, new TextEncoder().encode('ä.txt')) };
  const reports = await scanBytes('a.zip', zipSync({ [name]: [NOTES, { extra }] }));
  expect(reports[1].file.name).toBe('a.zip/ä.txt');
  expect(gapCodes(reports[0])).toEqual(gaps);
});
