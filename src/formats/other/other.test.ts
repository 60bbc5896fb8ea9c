import { expect, it } from 'vitest';
import { magic } from '../../bytes/bytes.ts';
import { plainZip } from '../../testing/archives.ts';
import { pdfWithPackedAction } from '../../testing/documents.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

it.each([
  ['help.rdp', 'full address:s:desk.invalid'],
  ['sheet.slk', 'ID;P'],
  ['papers.library-ms', '<libraryDescription/>'],
  ['viewer.jnlp', '<jnlp/>'],
  ['install', '#!/usr/bin/lua\nprint "hello"'],
])('does not take %s for a text that starts nothing', async (name, text) => {
  const [{ verdict }] = await scanBytes(name, new TextEncoder().encode(text));
  expect(verdict.basis).toBe('unsupported');
});

it.each([
  ['.DS_Store', '\0\0\0\x01Bud1\0\0', 'no-signs'],
  ['smime.p7s', '0\x82\x05\x87\x06\x09*\x86H\x86\xf7\r\x01\x07\x02\xa0', 'no-signs'],
  ['.DS_Store', '\0\0\0\x01Else\0\0', 'not-assessed'],
])('knows whether %s is what its name says', async (name, start, level) => {
  const [{ verdict }] = await scanBytes('a.zip', plainZip({ [name]: magic(start) }));
  expect(verdict.level).toBe(level);
});

const UNKNOWN = magic('\x01\x02\x03\x04 data of no known kind');
const besideBatch = async (name, bytes) =>
  (await scanBytes('a.zip', plainZip({ 'run.bat': magic('echo hello'), [name]: bytes })))[0];

it.each([
  ['files.ace', UNKNOWN],
  ['report.docx', UNKNOWN],
  ['helper.dll', UNKNOWN],
  ['data', magic('xar!\0\x1c\0\x01')],
  ['file.b64', magic('SGVsbG8=')],
])('does not let a harmless batch file clear %s, which it cannot read', async (name, bytes) => {
  expect((await besideBatch(name, bytes)).verdict.basis).toBe('holds-unexamined');
});

it("clears an archive with a program's own data in it, and counts that data", async () => {
  expect((await besideBatch('level.dat', UNKNOWN)).verdict).toMatchObject({
    level: 'no-signs',
    explanation: expect.stringContaining('does not recognise the type of 1 of them'),
  });
});

it('judges a document that is named as a program, and says that the name is wrong', async () => {
  const pdf = pdfWithPackedAction('<< /S /Launch /F (cmd.exe) >>');
  const [[named], [misnamed], [runnable], [script]] = await Promise.all(
    ['a.pdf', 'a.exe', 'a.php', 'a.sh'].map((name) => scanBytes(name, pdf)),
  );
  expect(script.verdict.level).toBe(named.verdict.level);
  expect(named.verdict.level).toMatch(/suspicious|malware-like/);
  expect(misnamed).toMatchObject({ verdict: { level: named.verdict.level }, gaps: [] });
  expect(misnamed.verdict.caveats).toEqual([expect.stringContaining('The name is wrong')]);
  expect(runnable).toMatchObject({
    verdict: { level: named.verdict.level },
    gaps: [{ code: 'unsupported' }],
  });
});
