// Reports as a printable page.
import { LEVEL_NAMES } from '../verdict/wording/levels.ts';
import type { Report } from './report.ts';
import { defang } from '../common/defang.ts';
import { INDICATOR_NAMES } from './indicators.ts';
import type { Tally } from './tally.ts';
import { markup } from './markup.ts';
import { reportRows } from './report-rows.ts';

/** Comes before the reports. Its policy forbids scripts and requests, should escaping ever fail. */
export const HTML_START = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Bytelens report</title>
<style>
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 10.5pt/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-family: Georgia, serif; margin-bottom: 0 }
h2 { font: 600 12pt ui-monospace, monospace; border-top: 4px solid #777; padding-top: .6rem; margin-top: 2rem; break-after: avoid }
.suspicious h2 { border-color: #b26d00 } .malware-like h2, .warning h2 { border-color: #a3231b }
th { width: 8rem; text-align: left; vertical-align: top; color: #555; font-weight: 400; white-space: nowrap }
tr, figure { break-inside: avoid }
figure { display: inline-block; margin: 1rem 1rem 0 0 } img { width: 14rem; display: block }
</style>
<h1>Bytelens report</h1>
<p>A static check, made without running the file. It is a second opinion and no guarantee.</p>
`;

/** One file's part of the printable report. `pictures` are data URLs by caption. */
export function reportHtml(report: Report, pictures: Record<string, string> = {}): string {
  return markup`<section class="${report.verdict.outcome}"><h2>${report.file.name}</h2><table>
${reportRows(report).map(([label, text]) => markup`<tr><th>${label}</th><td>${text}</td></tr>`)}
</table>${Object.entries(pictures).map(
    ([caption, url]) =>
      markup`<figure><img alt="" src="${url}"><figcaption>${caption}</figcaption></figure>`,
  )}</section>
`.source;
}

/** Comes before the reports of many files. `selection` says what a filter left out. */
export function summaryHtml(tally: Tally, selection = ''): string {
  const rows = [
    ...tally.flagged.map(({ name, level, headline }) => [
      LEVEL_NAMES[level],
      `${name}: ${defang(headline)}`,
    ]),
    ...tally.indicators.map(({ kind, value }) => [INDICATOR_NAMES[kind], defang(value)]),
  ];
  return markup`<p><strong>${tally.sentence()}</strong> ${selection}</p><table>
${rows.map(([label, text]) => markup`<tr><th>${label}</th><td>${text}</td></tr>`)}
</table>
`.source;
}
