import { expect, it } from 'vitest';
import { withChecksum } from '../../report/with-checksum.ts';
import { ordinaryProgram } from '../../samples/programs.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { checksSaying, scanBytes } from '../../testing/scan-bytes.ts';
import { entryFor } from './library.ts';
import { matchLibrary } from './match.ts';

const PROGRAM = ordinaryProgram();
const VARIANT = PROGRAM.slice().fill(1, 5000, 5200);
const LABEL = 'Lumma, March';

const remember = async (bytes, mark, name = 'a.exe') =>
  entryFor((await scanBytes(name, bytes))[0], { label: LABEL, mark });

async function scan(bytes, library, { name = 'b.exe', level = 'no-signs' } = {}) {
  const checks = {
    ...checksSaying(level),
    matchLibrary: async (query) => matchLibrary(library, query),
  };
  return (await scanBytes(name, bytes, { checks }))[0];
}
const codes = ({ findings }) => findings.map(({ code }) => code);

it('knows a malicious file and its variant, and leaves a stranger alone', async () => {
  const library = [await remember(PROGRAM, 'malicious')];
  expect((await scan(PROGRAM, library)).verdict).toMatchObject({
    level: 'malware-like',
    basis: 'known-bad',
  });
  const { verdict } = await scan(VARIANT, library);
  expect(verdict.level).toBe('suspicious');
  expect(verdict.headline).toContain('similar to “Lumma, March”, which you marked as malicious');
  expect(codes(await scan(buildPe(), library))).not.toContain('like-bad');
});

it('lowers a verdict for the very same bytes only', async () => {
  const [library, options] = [[await remember(PROGRAM, 'good')], { level: 'malware-like' }];
  const before = await scan(PROGRAM, [], options);
  expect(before.verdict.level).toMatch(/suspicious|malware-like/);
  const same = await scan(PROGRAM, library, options);
  expect(same.verdict).toMatchObject({ outcome: 'no-signs', basis: 'known-good' });
  expect(codes(same)).toEqual(expect.arrayContaining(codes(before)));
  const variant = await scan(VARIANT, library, options);
  expect(variant.verdict.level).toBe(before.verdict.level);
  expect(codes(variant)).toContain('like-good');
});

it('keeps the warnings and gaps of a known-good file', async () => {
  const cut = PROGRAM.subarray(0, 9000);
  const library = [await remember(PROGRAM, 'good'), await remember(cut, 'good')];
  expect((await scan(PROGRAM, library, { name: 'a.pdf.exe' })).verdict.outcome).toBe('warning');
  expect(withChecksum(await scan(PROGRAM, library), 'f'.repeat(64)).verdict.outcome).toBe(
    'warning',
  );
  const { verdict } = await scan(cut, library);
  expect(verdict.level).toBe('not-assessed');
  expect(verdict.caveats.join()).toContain('is missing at the end');
});

it('lets a malicious mark beat a good one, but not mere likeness beat an exact good one', async () => {
  const good = await remember(PROGRAM, 'good');
  const { md5 } = (await scan(PROGRAM, [])).file;
  const list = { label: 'feed', mark: 'malicious', hashes: { md5, sha1: '', sha256: '' } };
  const { verdict } = await scan(PROGRAM, [good, list]);
  expect(verdict).toMatchObject({
    level: 'malware-like',
    explanation: expect.stringContaining('MD5'),
  });
  expect(verdict.caveats.join()).toContain('as malicious, which counts for more');
  expect((await scan(PROGRAM, [good, await remember(VARIANT, 'malicious')])).verdict.level).toBe(
    'no-signs',
  );
});

it('looks inside containers, and a good container answers for estimates but not for a bad mark', async () => {
  const zip = await buildZip({ 'tool.exe': PROGRAM });
  const [good, bad] = [await remember(zip, 'good', 'a.zip'), await remember(PROGRAM, 'malicious')];
  const levelOf = async (bytes, library, level) =>
    (await scan(bytes, library, { name: 'a.zip', level })).verdict.level;
  expect(await levelOf(zip, [await remember(VARIANT, 'malicious')])).toBe('suspicious');
  expect(await levelOf(zip, [], 'malware-like')).not.toBe('no-signs');
  expect(await levelOf(zip, [good], 'malware-like')).toBe('no-signs');
  expect(await levelOf(zip, [good, bad])).toBe('malware-like');
  expect(await levelOf(await buildZip({ 'inner.zip': zip }), [good], 'malware-like')).toBe(
    'no-signs',
  );
});

it('ignores the empty file, whose hash many lists hold by mistake', async () => {
  const { sha256 } = (await scan(new Uint8Array(), [])).file;
  const list = { label: 'feed', mark: 'malicious', hashes: { sha256, sha1: '', md5: '' } };
  expect((await scan(new Uint8Array(), [list])).verdict.basis).toBe('empty');
});

it('says so when the lookup fails', async () => {
  expect((await scan(PROGRAM, null)).gaps).toMatchObject([{ code: 'library-unchecked' }]);
});
