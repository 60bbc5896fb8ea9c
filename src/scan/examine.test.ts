import { expect, it } from 'vitest';
import { CHANGED_WHILE_READING, memorySource } from '../bytes/byte-source.ts';
import { InputError } from '../common/errors.ts';
import { MIB } from '../common/sizes.ts';
import { withChecksum } from '../report/with-checksum.ts';
import { ordinaryProgram } from '../samples/programs.ts';
import { buildSamples } from '../samples/samples.ts';
import { ascii, buildPe, concat } from '../samples/writer/build-pe.ts';
import { packageFixture } from '../testing/packages.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';
import { checksSaying, headerChecks, scanBytes, shippedChecks } from '../testing/scan-bytes.ts';
import { walk } from './walk.ts';

async function stagesOf(source, checks = headerChecks, onUpdate = () => undefined) {
  const reports = [];
  const { report } = await walk(
    { path: 'a', size: source.size, open: (use) => use(source) },
    { checks, passwords: [], onFile() {}, onUpdate: (it) => onUpdate(reports.push(it.report)) },
  );
  return [...reports, report];
}
const reportOf = async (bytes, checks, name = 'a') =>
  (await scanBytes(name, bytes, checks && { checks }))[0];
const codes = (items) => items.map(({ code }) => code);

it('is provisional, and no all-clear, until the last check that has a say', async () => {
  const resemble = async () => ({ status: 'named', name: 'Gbot', reason: '' });
  const reports = await stagesOf(memorySource(buildPe()), {
    ...headerChecks,
    resemble,
  });
  expect(
    reports.map(({ verdict, pe, file, family }) => [
      verdict.provisional,
      verdict.level,
      ...[pe, file.sha256, family].map(Boolean),
    ]),
  ).toEqual([
    [true, 'not-assessed', false, false, false],
    [true, 'not-assessed', true, false, false],
    [true, 'not-assessed', true, true, false],
    [false, 'no-signs', true, true, false],
    [false, 'no-signs', true, true, true],
  ]);
  expect(reports.at(-1)).toMatchObject({
    file: { type: 'Windows program (x86)', format: 'pe', parent: null },
    pe: { sections: [{ name: '.text', entropy: 0 }] },
    verdict: reports.at(-2).verdict,
  });
});

it('reads little before the first answer, however large the file', async () => {
  const [head, size] = [buildPe(), 5 * 2 ** 30];
  let bytesRead = 0;
  const read = async (offset, length) => {
    bytesRead += length;
    const bytes = new Uint8Array(Math.min(length, size - offset));
    bytes.set(head.subarray(offset, offset + length));
    return bytes;
  };
  await stagesOf({ size, read }, undefined, () => Promise.reject(new Error('Seen enough.')));
  expect(bytesRead).toBeLessThan(2 * MIB);
});

it.each([
  ['an empty file', new Uint8Array(), /empty/],
  ['a Linux program, without its model', packageFixture('tool.elf'), /model/],
  ['a cut header', buildPe().subarray(0, 200), /incomplete or damaged/],
  ['a cut body', buildPe().subarray(0, 1200), /truncated/],
  [
    'a zero-filled download',
    buildPe({
      sections: [{ name: '.text', data: new Uint8Array(8192) }],
      directories: { 1: [0x2000, 40] },
    }),
    /incomplete/,
  ],
  ['ARM64', buildPe({ wide: true, fields: { Machine: 0xaa64 } }), /ARM64/],
  ['EFI', buildPe({ wide: true, fields: { Subsystem: 10 } }), /EFI/],
  ['a driver', buildPe({ wide: true, fields: { Subsystem: 1 } }), /driver/],
  ['mostly overlay', concat(buildPe(), sampleBytes(900_000)), /Most of this file/],
])('does not assess %s', async (_, bytes, words) => {
  const { verdict, file } = await reportOf(bytes);
  expect(verdict.level).toBe('not-assessed');
  expect(`${verdict.headline} ${verdict.explanation}`).toMatch(words);
  expect(file.sha256).toHaveLength(64);
});

it.each(['Dear diary,\r\n', 'MZ is for Mozambique\n'])('clears the text %j', async (text) => {
  const { verdict } = await reportOf(ascii(text), undefined, 'note.txt');
  expect(verdict).toMatchObject({
    level: 'no-signs',
    headline: 'This is plain text. It cannot run',
  });
  // Under a program's name, it is a failed download.
  expect((await reportOf(ascii(text), undefined, 'a.exe')).verdict.level).toBe('not-assessed');
});

it('takes UTF-16 for text, and not for audio', async () => {
  const text = Buffer.from('\ufeffWrite-Host "hello"\r\n', 'utf16le');
  expect((await reportOf(text, undefined, 'a.txt')).file.format).toBe('text');
  expect((await reportOf(text, undefined, 'a.ps1')).file.role).toBe('script');
});

it('names no family for a file that is no PE', async () => {
  expect(await reportOf(ascii('hello'))).toMatchObject({
    pe: null,
    family: { status: 'not-run', name: null },
  });
});

it('keeps an alarm on a padded file, with the gap as a caveat', async () => {
  const padded = concat(buildPe(), sampleBytes(900_000));
  const { verdict, gaps } = await reportOf(padded, checksSaying('malware-like'));
  expect(verdict.level).toMatch(/suspicious|malware-like/);
  expect(gaps).toHaveLength(1);
  expect(verdict.caveats).toContain(gaps[0].message);
});

it.each([
  ['truncated', (bytes) => bytes.subarray(0, 1200)],
  ['zero-filled', (bytes) => bytes.fill(0, 1024)],
])('leads with a download being %s, whatever it scores', async (basis, spoil) => {
  const { verdict, findings } = await reportOf(
    spoil(ordinaryProgram()),
    checksSaying('malware-like'),
  );
  expect(verdict).toMatchObject({ level: 'not-assessed', basis });
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

it('keeps the alarm of a whole program that lacks only its signature', async () => {
  const { length } = buildPe();
  const bytes = buildPe({ directories: { 4: [length, 4096] } });
  const { verdict, gaps } = await reportOf(bytes, checksSaying('malware-like'));
  expect(gaps).toMatchObject([{ code: 'truncated' }]);
  expect(verdict.basis).toBe('header-alarm');
});

it('takes the verdict back when the file changes during the pass', async () => {
  const source = memorySource(concat(buildPe(), new Uint8Array(5 * MIB)));
  const read = (offset, length) =>
    length > 2 * MIB
      ? Promise.reject(new InputError(CHANGED_WHILE_READING))
      : source.read(offset, length);
  const reports = await stagesOf({ ...source, read });
  expect(reports[0].verdict.score).not.toBeNull();
  expect(reports.at(-1)).toMatchObject({
    verdict: { level: 'not-assessed', outcome: 'error', score: null },
    error: CHANGED_WHILE_READING,
  });
});

it('says why a model did not run, and reports the rest', async () => {
  const fail = (message) => () => Promise.reject(new Error(message));
  const checks = {
    ...headerChecks,
    judge: fail('No detector.'),
    resemble: fail('No weights.'),
  };
  const [report] = await scanBytes('a', buildPe(), { checks, skips: {} });
  expect(report).toMatchObject({
    verdict: { level: 'not-assessed', explanation: 'No detector.' },
    family: { status: 'not-run', reason: 'No weights.' },
    pe: { format: 'PE32' },
  });
});

it('holds a warning in the report itself', async () => {
  const tampered = buildSamples().find(({ id }) => id === 'tampered').bytes;
  const warned = {
    level: 'suspicious',
    outcome: 'warning',
    advice: expect.stringMatching(/^Do not/),
  };
  expect((await reportOf(tampered)).verdict).toMatchObject({
    ...warned,
    basis: 'broken-signature',
  });
  const plain = await reportOf(buildPe());
  expect(withChecksum(plain, 'a'.repeat(64)).verdict).toMatchObject(warned);
  expect(withChecksum(plain, plain.file.sha256).verdict.outcome).toBe('no-signs');
  expect(withChecksum(plain, 'nonsense').verdict.outcome).toBe('no-signs');
  expect(withChecksum(plain, 'nonsense', undefined, true).verdict.outcome).toBe('error');
});

it('counts data hidden beside a signature as a gap', async () => {
  const signed = Buffer.from(buildSamples().find(({ id }) => id === 'signed').bytes);
  const { pe } = await reportOf(signed);
  const { address, size } = pe.directories.certificate;
  const entry = signed.indexOf(Buffer.from(Uint32Array.of(address, size).buffer));
  signed.writeUInt32LE(size + 4096, entry + 4);
  const { verdict, gaps } = await reportOf(concat(signed, sampleBytes(4096)));
  expect(codes(gaps)).toContain('beside-signature');
  expect(verdict.level).not.toBe('no-signs');
});

it('reads a program once, after the few small reads of its first look', async () => {
  const source = memorySource(concat(ordinaryProgram(), sampleBytes(12 * MIB)));
  let bytesRead = 0;
  const read = async (...range) => {
    const bytes = await source.read(...range);
    bytesRead += bytes.length;
    return bytes;
  };
  const checks = { ...shippedChecks, matchPacks: async () => ({ used: [], matches: [] }) };
  await stagesOf({ size: source.size, read }, { ...checks, resemble: async () => undefined });
  expect(bytesRead).toBeLessThan(source.size + 2 * MIB);
});

it('reports progress up to the size', async () => {
  const seen = [];
  await scanBytes('a', new Uint8Array(9 * MIB), { onProgress: (it) => seen.push(it.bytesDone) });
  expect(seen).toEqual([4 * MIB, 8 * MIB, 9 * MIB]);
});

it('leaves a gap for a stage that breaks down, and finishes the others', async () => {
  const checks = { ...shippedChecks, matchLibrary: () => null.fault };
  const { verdict, gaps, entropy } = await reportOf(ascii('@echo hello'), checks, 'a.bat');
  expect(verdict.outcome).toBe('error');
  expect(codes(gaps)).toEqual(['unreadable']);
  expect(entropy).toBeDefined();
});
