import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { failedReport } from './failed-report.ts';
import { plotSvg } from '../lab/plots/svg.ts';
import { toCsv } from './csv.ts';
import { reportHtml, summaryHtml } from './html.ts';
import { Ticket } from './markdown.ts';
import { Tally } from './tally.ts';
import { withChecksum } from './with-checksum.ts';
import { plainZip } from '../testing/archives.ts';
import { mailWith } from '../testing/links.ts';
import { SCRIPT_FIXTURES } from '../testing/scripts.ts';
import { scanBytes } from '../testing/scan-bytes.ts';
import { buildPe } from '../samples/writer/build-pe.ts';
import { csvHeader, csvRow } from './summary.ts';
import { reportText } from './text.ts';

const HOSTILE = '=cmd|"<script>alert(1)</script>"\u001b[2J\u202e\n';
const report = failedReport({ name: HOSTILE, parent: null, size: 1 }, HOSTILE);

it('keeps formulas as text in CSV, and numbers as numbers', () => {
  const cells = ['=1', ' +1', '-1', '@a', '＝1', '\t=1', 'a;=1', 'plain', -1];
  expect(Papa.parse(toCsv([cells]).trim(), { delimiter: ',' }).data).toEqual([
    ["'=1", "' +1", "'-1", "'@a", "'＝1", '\\u0009=1', "a;'=1", 'plain', '-1'],
  ]);
  const [row] = Papa.parse(csvHeader() + csvRow(report), { header: true }).data;
  expect(row).toMatchObject({ name: expect.stringMatching(/^'=cmd/), level: 'not-assessed' });
});

it('leaves no markup, escape or override from a file in any export', () => {
  const series = [{ name: HOSTILE, points: [{ x: 0, y: 1, low: 0, high: 2 }] }];
  const pages = [
    reportHtml(report),
    plotSvg({ type: 'lines', title: HOSTILE, xLabel: HOSTILE, yLabel: HOSTILE, series }),
    plotSvg({ type: 'matrix', title: HOSTILE, labels: [HOSTILE], counts: [[0]] }),
  ];
  for (const page of pages) expect(page).not.toMatch(/<script|NaN/);
  for (const text of [...pages, reportText(report), csvRow(report)]) {
    expect(text).toContain('\\u001b[2J\\u202e');
    expect(text.replace(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  }
});

function ticketOf(...reports) {
  const ticket = new Ticket('1.2.3');
  for (const one of reports) ticket.add(one);
  return ticket.markdown(new Date('2027-01-02T03:04:05Z'));
}

it('leaves no markup or link from a file in a ticket', () => {
  const hostile = '`a` [x](http://evil.invalid) <img> @team\n# Heading';
  const lines = ticketOf(failedReport({ name: hostile, parent: null, size: 1 }, hostile)).split(
    '\n',
  );
  expect(lines).toContain(
    '- File: `` `a` [x](http://evil.invalid) <img> @team\\u000a# Heading `` (Unreadable, 1 byte)',
  );
  expect(lines).toContain(
    '- Why: `` `a` `` `[x](hxxp://evil[.]invalid`) `<img>` `@team\\u000a#` Heading',
  );
});

it('tells a whole e-mail in one short ticket', async () => {
  const zip = plainZip({ 'Scan.lnk': SCRIPT_FIXTURES['a.lnk']() });
  const lines = ticketOf(
    ...(await scanBytes('a.eml', mailWith('Hi', { attachments: { 'Scan.zip': zip } }))),
  )
    .trim()
    .split('\n');
  expect(lines.length).toBeLessThanOrEqual(13);
  expect(lines).toContain(
    '- Chain: e-mail → archive `Scan.zip` → shortcut `Scan.lnk` → command → site `stage[.]invalid`',
  );
  expect(lines.find((line) => line.startsWith('- Command'))).toContain('hxxps://stage[.]invalid/a');
  expect(lines.at(-1)).toBe('Checked on 2027-01-02 03:04 UTC with Bytelens 1.2.3.');
  expect(lines.join('')).not.toContain('\\');
});

it('records a checksum in the CSV, and a match changes the advice', async () => {
  const [found] = await scanBytes('a.zip', plainZip({ 'a.txt': Uint8Array.of(65) }));
  const matched = withChecksum(found, found.file.sha256);
  const [row] = Papa.parse(csvHeader() + csvRow(matched), { header: true }).data;
  expect(row).toMatchObject({
    checksum: 'match',
    advice: expect.stringMatching(/^The checksum matches/),
  });
});

it('gives the advice, and indicators defanged, in every export', async () => {
  const [found] = await scanBytes('invoice.pdf.exe', buildPe());
  found.indicators = [{ kind: 'url', value: 'https://stage.invalid/a' }];
  const tally = new Tally();
  tally.add(found);
  for (const text of [reportText(found), reportHtml(found), csvRow(found), ticketOf(found)]) {
    expect(text).toContain(found.verdict.advice);
    expect(text).toContain(found.file.sha256);
    expect(text).toContain('hxxps://stage[.]invalid/a');
    expect(text).not.toContain('https://stage');
  }
  expect(summaryHtml(tally)).toMatch(/1 file\. Suspicious: 1\..*invoice\.pdf\.exe/s);
});
