// Reports for a terminal.
import { printable } from '../common/printable.ts';
import type { Report } from './report.ts';
import { reportRows } from './report-rows.ts';

const LABEL_WIDTH = 16;

/** A report for a terminal. Every line passes through `printable`, whatever it came from. */
export function reportText(report: Report): string {
  const rows = reportRows(report).map(
    ([label, text]) => `  ${label.padEnd(LABEL_WIDTH - 1)} ${text}`,
  );
  return `${[report.file.name, ...rows].map(printable).join('\n')}\n`;
}
