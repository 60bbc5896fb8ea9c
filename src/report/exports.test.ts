import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { failedReport } from './failed-report.ts';
import { plotSvg } from '../lab/plots/svg.ts';
import { toCsv } from './csv.ts';
import { reportHtml } from './html.ts';
import { csvHeader, csvRow } from './summary.ts';
import { reportText } from './text.ts';

const HOSTILE = '=cmd|"<script>alert(1)</script>"\u001b[2J\u202e\n';
const report = failedReport(HOSTILE, 1, HOSTILE);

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
