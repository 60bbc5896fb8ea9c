import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { failedReport } from './failed-report.ts';
import { plotSvg } from '../lab/plots/svg.ts';
import { toCsv } from './csv.ts';
import { reportHtml, summaryHtml } from './html.ts';
import { Ticket } from './markdown.ts';
import { Tally } from './tally.ts';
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
  const ticket = new Ticket();
  for (const one of reports) ticket.add(one);
  return ticket.markdown();
}

it('leaves no markup or link from a file in a ticket', () => {
  const hostile = '`a` [x](http://evil.invalid) <img> @team\n# Heading';
  const lines = ticketOf(failedReport({ name: hostile, parent: null, size: 1 }, hostile)).split(
    '\n',
  );
  expect(lines).toContain('## `` `a` [x](http://evil.invalid) <img> @team\\u000a# Heading ``');
  expect(lines).toContain(
    '\\`a\\` \\[x\\](hxxp://evil\\[.\\]invalid) \\<img\\> \\@team\\\\u000a\\# Heading',
  );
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
