// Files rebuilt from other tools' public bug reports. Their folder's README gives the right results.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scanBytes } from '../testing/scan-bytes.ts';

const REPORTED = '../shared/samples/reported';
const scan = (name, passwords = []) =>
  scanBytes(name, new Uint8Array(readFileSync(`${REPORTED}/${name}`)), { passwords });
const namesIn = ([, ...inside]) => inside.map(({ file }) => file.name.split('/').at(-1));

describe.skipIf(!existsSync(REPORTED))('the reported files in ../shared', () => {
  it.each([
    ['first-line.eml', 'warning', 'minutes.pdf.cmd'],
    ['stray-header-line.eml', 'warning', 'minutes.pdf.cmd'],
    ['signed-unnamed.msg', 'warning', 'minutes.pdf.cmd'],
    ['wrapped-subject.eml', 'warning', 'Invoice.lnk'],
    ['utf16.eml', 'warning', 'Invoice.lnk'],
    ['two-filenames.eml', 'warning', 'Invoice.pdf.bat'],
    ['html-in-rtf.msg', 'suspicious', 'message.html'],
    ['unknown-attachment.eml', 'not-assessed', 'budget.qdf'],
    ['unopened-attachment.eml', 'malware-like', 'Invoice.lnk'],
    ['smime-signed.eml', 'no-signs', 'smime.p7s'],
    ['code-page.msg', 'no-signs', 'přehled účtů.pdf'],
    ['local-names.zip', 'no-signs', 'ù\\ÆΦò\\.pdf'],
    ['attachments.one', 'not-assessed', 'file 2'],
  ])('%s is %s, and holds %s', async (name, outcome, child) => {
    const reports = await scan(name);
    expect(reports[0].verdict.outcome).toBe(outcome);
    expect(namesIn(reports)).toContain(child);
  });

  it.each(['byte-order-mark.eml', 'carriage-returns.eml', 'signed.msg', 'winmail.eml'])(
    '%s gives its sender, its subject and its attachment',
    async (name) => {
      const reports = await scan(name);
      expect(reports[0]).toMatchObject({
        verdict: { level: 'no-signs' },
        facts: {
          mail: { from: expect.stringContaining('office@sender.invalid'), subject: 'Minutes' },
        },
      });
      expect(namesIn(reports)).toContain('minutes.pdf');
    },
  );

  it.each([
    'zip64.xlsx',
    'garden.jpg.lnk',
    'word.lnk',
    'macro-words.xlsm',
    'macro-calls-own-sub.xlsm',
    'macro-call-in-text.xlsm',
  ])('%s is cleared', async (name) => {
    expect((await scan(name))[0].verdict.level).toBe('no-signs');
  });

  it.each([
    ['macro-finds-desktop.xlsm', { level: 'not-assessed' }],
    ['macro-deletes-file.xlsm', { headline: expect.stringMatching(/runs on opening.*delete/) }],
    ['company-template.docx', { advice: expect.stringContaining('your own organisation') }],
  ])('%s gets a fitting answer', async (name, verdict) => {
    expect((await scan(name))[0].verdict).toMatchObject(verdict);
  });

  it('password-euro.pdf opens with its password', async () => {
    expect(namesIn(await scan('password-euro.pdf', ['10€']))).toContain('hello.exe');
  });

  it('pdf-in-pdf.pdf holds one whole PDF', async () => {
    const reports = await scan('pdf-in-pdf.pdf');
    expect(namesIn(reports)).toEqual(['receipt.pdf']);
    expect(reports.flatMap(({ gaps }) => gaps)).toEqual([]);
  });
});
