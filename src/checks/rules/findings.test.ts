import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { MIB } from '../../common/sizes.ts';
import { conclude } from '../../report/conclude.ts';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { checksSaying, scanBytes } from '../../testing/scan-bytes.ts';
import { checkCertificates, findAbused } from '../certificates/abused.ts';
import { weighSignature } from '../signature.ts';
import { checkOwnRules, checkPacks } from './findings.ts';
import { MAX_SCANNED_BYTES, PIECE_BYTES } from './limits.ts';

const FILE = { name: 'a.exe', size: 2, type: 'Windows program', format: 'pe', role: 'program' };
const verdictOf = ({ findings = [], gaps = [] }) =>
  conclude({ file: FILE, findings, gaps }).verdict;
const packMatch = (kind) => ({
  ...{ rule: `example_${kind}`, family: 'Example', pack: 'Tiny', author: 'Us', date: '2026-02-03' },
  kind,
  hits: [{ pattern: '$a', offset: 16, size: 4 }],
});
const check = (content, { matchPacks }) =>
  checkPacks({ name: FILE.name, source: memorySource(ascii(content)) }, matchPacks);
const matching = (...kinds) => ({
  matchPacks: async () => ({ used: [], matches: kinds.map(packMatch) }),
});

describe('a match in the packs', () => {
  it('names the family, the place, the date, the pack and the author', async () => {
    const results = await check('MZ', matching('generated', 'malware'));
    expect(results.findings[0].range).toEqual({ offset: 16, size: 4 });
    expect(verdictOf(results)).toMatchObject({
      level: 'malware-like',
      headline: 'This file matches a rule for the malware Example',
      explanation: expect.stringContaining(
        'example_malware ($a at 0x10), dated 2026-02-03, from Tiny, by Us.',
      ),
    });
  });

  it.each([
    ['malware', 'malware-like'],
    ['generated', 'suspicious'],
  ])('by a %s rule leads a model that says %s', async (kind, level) => {
    const checks = { ...checksSaying(level), ...matching(kind) };
    const [{ verdict }] = await scanBytes('a.exe', buildPe(), { checks });
    expect(verdict).toMatchObject({
      level,
      headline: 'This file matches a rule for the malware Example',
    });
  });

  it.each([
    ['MZ', 'generated'],
    ['MZ', 'tool'],
    ['MZ', 'trait'],
    ['A report that quotes the strings', 'malware'],
  ])('in "%s" by a %s rule is only suspicious', async (content, kind) => {
    expect(verdictOf(await check(content, matching(kind, kind))).level).toBe('suspicious');
  });
});

it('counts a failure of the packs as a gap, and their absence as none', async () => {
  const failed = await check('MZ', { matchPacks: () => Promise.reject(new Error('Stopped.')) });
  expect(failed.gaps).toEqual([{ code: 'packs-failed', cause: 'Stopped.' }]);
  expect((await scanBytes('a.txt', ascii('text')))[0]).toMatchObject({
    packs: { skipped: expect.stringContaining('without its rule packs') },
    gaps: [],
  });
});

describe('a file that is too large for YARA-X', () => {
  const MARK = ascii('example marker');
  /** "MZ", then `filler`, with the mark at `offset`. It is never all in memory. */
  const largeFile = (offset, filler) => ({
    size: MAX_SCANNED_BYTES + 40 * MIB,
    async read(at, length) {
      const bytes = Buffer.alloc(Math.min(length, this.size - at), filler);
      if (at === 0) bytes.write('MZ');
      MARK.forEach((byte, i) => (bytes[offset + i - at] = byte));
      return bytes;
    },
  });
  /** As a rule for a program of up to `maxSize` bytes that holds the mark. */
  const seeking = (maxSize) => ({
    async matchPacks(piece) {
      const bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
      const offset = bytes.length <= maxSize && bytes[0] === 0x4d ? bytes.indexOf(MARK) : -1;
      const hits = [{ pattern: '$a', offset, size: MARK.length }];
      return { used: [], matches: offset < 0 ? [] : [{ ...packMatch('malware'), hits }] };
    },
  });

  it.each([
    ['padded with zeros', 5000, 0, MIB],
    ['a small program before other data', 5000, 'ab', MIB, 8192],
    ['marked far inside', MAX_SCANNED_BYTES + MIB, 'ab', Infinity],
    ['marked where a piece ends', PIECE_BYTES + 65_536 - 5, 'ab', Infinity],
  ])('still meets the packs when it is %s', async (_, offset, filler, maxSize, programEnd = 0) => {
    const file = { name: 'a', source: largeFile(offset, filler), programEnd };
    const found = await checkPacks(file, seeking(maxSize).matchPacks);
    expect(conclude({ file: FILE, ...found })).toMatchObject({
      findings: [{ severity: 'malware-like', range: { offset } }],
      gaps: [],
    });
  });

  it("is not read for the user's rules, which leaves a gap", async () => {
    const source = { size: MAX_SCANNED_BYTES + 1, read: () => expect.unreachable() };
    expect(await checkOwnRules({ name: 'a', source }, () => [])).toMatchObject({
      rules: { skipped: expect.stringContaining('up to 256.0 MiB') },
      gaps: [{ code: 'rules-skipped' }],
    });
  });
});

describe('the list of abused certificates', () => {
  const signer = (name) => ({ name, thumbprint: `${name}-sha1`, sha256: `${name}-sha256` });
  const signature = {
    status: 'intact',
    trusted: true,
    unsignedBytes: 0,
    signatures: ['First', 'Nested'].map((name) => ({ trusted: true, signer: signer(name) })),
  };
  async function verdictWith(certificates) {
    const list = { title: 'Tiny', date: '2026-04-05', certificates };
    const findAbusedCertificate = async (signature) => findAbused(list, signature);
    const checked = await checkCertificates(signature, findAbusedCertificate);
    const findings = [...(checked.findings ?? []), ...weighSignature(checked.signature).findings];
    return { ...verdictOf({ findings }), trusted: checked.signature.trusted };
  }

  it.each([
    [{ 'First-sha1': 'ExampleLoader' }, 'Tiny lists it for ExampleLoader,'],
    [{ 'Nested-sha256': '' }, 'Tiny lists it, as of'],
  ])('overrules a trusted signature: %o', async (certificates, words) => {
    expect(await verdictWith(certificates)).toMatchObject({
      level: 'suspicious',
      trusted: false,
      explanation: expect.stringContaining(words),
    });
  });

  it('leaves other signers trusted', async () => {
    expect(await verdictWith({ 'Other-sha1': '' })).toMatchObject({
      level: 'no-signs',
      trusted: true,
    });
  });
});
