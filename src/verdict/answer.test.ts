import { expect, it } from 'vitest';
import { conclude } from '../report/conclude.ts';
import { otherEvidence } from '../report/highlights.ts';
import { gravityOf, toRow } from '../report/row.ts';
import { withChecksum } from '../report/with-checksum.ts';
import { buildPe } from '../samples/writer/build-pe.ts';
import { buildZip } from '../testing/build-zip.ts';
import { checksSaying, scanBytes } from '../testing/scan-bytes.ts';

const text = (words) => new TextEncoder().encode(words);
const SCORES = { 'no-signs': 0.01, suspicious: 0.995, 'malware-like': 0.9999 };
function scan(name, bytes, level = 'no-signs') {
  const judge = () => ({ score: SCORES[level], unsignedScore: SCORES[level], reasons: [] });
  const checks = { ...checksSaying(level), wholeFileModel: async () => ({ judge }) };
  return scanBytes(name, bytes, { checks });
}
const scanZip = async (files, level) => scan('a.zip', await buildZip(files), level);

it('names what gave the level, where a warning leads', async () => {
  const [zip, program] = await scanZip({ 'a.pdf.exe': buildPe() }, 'malware-like');
  expect(program.verdict.explanation).toMatch(/The program also looks like malware\.$/);
  expect(zip.verdict.explanation).toContain('“a.pdf.exe” also looks like malware.');
  expect(otherEvidence(zip)).toEqual([]);
  expect(zip.verdict.advice).toContain('If you have already');
});

it('does not ask again for a checksum that has matched', async () => {
  const [report] = await scan('a.exe', buildPe(), 'suspicious');
  expect(report.verdict.advice).toContain('give that code to Bytelens');
  expect(withChecksum(report, report.file.sha256).verdict).toMatchObject({
    level: 'suspicious',
    advice: expect.stringMatching(/^The checksum matches/),
  });
});

it('asks for a whole copy of a file that is cut short', async () => {
  const [{ verdict }] = await scan('a.exe', buildPe().subarray(0, 1200), 'suspicious');
  expect(verdict).toMatchObject({
    basis: 'truncated',
    advice: expect.stringContaining('Get the file again'),
  });
});

it('fits the advice to a file that came inside another', async () => {
  const [, doubted] = await scanZip({ 'a.exe': buildPe() }, 'suspicious');
  expect(doubted.verdict.advice).not.toContain('checksum');
  const [, cleared] = await scanZip({ 'a.exe': buildPe() });
  expect(cleared.verdict.advice).toMatch(/^This file is inside “a.zip”/);
});

it('does not clear an archive whose program is none', async () => {
  const [{ verdict }] = await scanZip({ 'setup.exe': Uint8Array.of(1, 2, 3), 'a.txt': text('a') });
  expect(verdict.level).toBe('not-assessed');
  expect(verdict.explanation).not.toMatch(/nothing that runs|none shows/);
});

it('lists malware before a warning, and a text after all else', async () => {
  const reports = await Promise.all([
    scan('a.exe', buildPe(), 'malware-like'),
    scan('a.pdf.exe', buildPe()),
    scan('a.exe', buildPe()),
    scan('a.txt', text('Dear diary')),
  ]);
  const gravities = reports.map(([report]) => gravityOf(toRow(report, [])));
  expect([...new Set(gravities)].sort((a, b) => b - a)).toEqual(gravities);
});

it('takes its advice from a gap, where a signature or a mark leads', async () => {
  const [report] = await scan('a.exe', buildPe());
  const findings = [{ code: 'trusted-signature', signer: 'Example' }];
  const { verdict } = conclude({ ...report, findings, gaps: [{ code: 'stopped' }] });
  expect(verdict).toMatchObject({
    basis: 'trusted-signature',
    advice: expect.stringMatching(/^Choose Continue/),
  });
});

it('does not say that all files inside were checked beside a gap', async () => {
  const [zip] = await scanZip({ 'a.exe': buildPe() });
  expect(zip.verdict.explanation).toContain('found nothing harmful');
  const { verdict } = conclude({ ...zip, gaps: [{ code: 'stopped' }] });
  expect(verdict.explanation).not.toContain('found nothing harmful');
});

it('brings back an alarm inside when the mark that overrode it is removed', async () => {
  const [zip] = await scanZip({ 'a.exe': buildPe() }, 'malware-like');
  const mark = { code: 'known-good', mark: 'good', label: 'Mine', by: 'sha256' };
  const marked = conclude({ ...zip, findings: [mark, ...zip.findings] });
  expect(marked.verdict.level).toBe('no-signs');
  const findings = marked.findings.filter(({ code }) => code !== 'known-good');
  expect(conclude({ ...marked, findings }).verdict).toEqual(zip.verdict);
});
