// The scan command: prints a report for each file, and returns the exit code.
import { once } from 'node:events';
import type { Entry } from '../bytes/entry.ts';
import { needsSha512 } from '../checks/checksum/checksum.ts';
import { sha512Of } from '../checks/checksum/sha512.ts';
import { InputError } from '../common/errors.ts';
import { printableJson } from '../common/printable.ts';
import { Ticket } from '../report/markdown.ts';
import type { Report } from '../report/report.ts';
import { csvHeader, csvRow } from '../report/summary.ts';
import { reportText } from '../report/text.ts';
import { withChecksum } from '../report/with-checksum.ts';
import { walk, type Found } from '../scan/walk.ts';
import { worse, type Outcome } from '../verdict/decide.ts';
import { walkEntries } from './entries.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { localModels } from './local-models.ts';
import { loadRules } from './rules.ts';

export interface ScanOptions {
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  family: boolean;
  checksum?: string;
  rules?: string;
  password?: string[];
  model?: string[];
}

/** A ticket is made from all the reports together, which wait for it as JSON. */
function render(report: Report, { json, csv, markdown }: ScanOptions): string {
  if (csv) return csvRow(report);
  return `${json || markdown ? printableJson(report) : reportText(report)}\n`;
}

/** Waits for a slow reader, so that reports do not pile up in memory. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

async function compared(report: Report, entry: Entry, text = ''): Promise<Report> {
  const sha512 = !report.error && needsSha512(text) ? await entry.open(sha512Of) : undefined;
  return withChecksum(report, text, sha512);
}

export async function scan(paths: string[], options: ScanOptions): Promise<number> {
  if (options.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const checks = await localModels(options.family, options.model);
  const rules = options.rules === undefined ? null : await loadRules(options.rules);
  if (rules) checks.matchRules = (bytes) => rules.match(bytes);

  let outcome: Outcome | undefined;
  const ticket = options.markdown ? new Ticket() : null;
  try {
    if (options.csv) await print(csvHeader());
    for await (const entry of walkEntries(paths)) {
      const inside: string[] = [];
      const onFile = ({ report, route }: Found): void => {
        if (route.length > 0) inside.push(render(report, options));
      };
      const outermost = await walk(entry, { checks, passwords: options.password ?? [], onFile });
      // A download page's checksum is that of the archive, not of the files in it.
      const report = await compared(outermost.report, entry, options.checksum);
      outcome = worse(outcome ?? 'no-signs', report.verdict.outcome);
      for (const text of [render(report, options), ...inside]) {
        if (ticket) ticket.add(JSON.parse(text));
        else await print(text);
      }
    }
  } finally {
    rules?.end();
  }
  if (!outcome) throw new InputError('There are no files in that folder.');
  if (ticket) await print(ticket.markdown());
  return EXIT_CODES[outcome];
}
