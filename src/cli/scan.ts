import { once } from 'node:events';
import { walkEntry, type Found } from '../scan/walk.ts';
import { withChecksum } from '../checks/checksum/checksum.ts';
import { InputError } from '../common/errors.ts';
import { csvHeader, csvRow } from '../report/summary.ts';
import { reportText } from '../report/text.ts';
import { printableJson } from '../common/printable.ts';
import type { Report } from '../report/report.ts';
import { walkFiles } from './disk.ts';
import { diskEntry } from './entries.ts';
import { EXIT_CODES, outcomeOf, worse, type Outcome } from './exit-codes.ts';
import { localModels } from './local-models.ts';
import { loadRules } from './rules.ts';

export interface ScanOptions {
  json?: boolean;
  csv?: boolean;
  family: boolean;
  checksum?: string;
  rules?: string;
  password?: string;
  model?: string[];
}

function render(report: Report, { json, csv }: ScanOptions): string {
  if (csv) return csvRow(report);
  return `${json ? printableJson(report) : reportText(report)}\n`;
}

/** Waits for a slow reader, so that reports do not pile up in memory. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints a report for each file, and returns the exit code. */
export async function scan(paths: string[], options: ScanOptions): Promise<number> {
  if (options.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const models = await localModels(options.family, options.model);
  const rules = options.rules === undefined ? null : await loadRules(options.rules);
  if (rules) models.matchRules = (bytes) => rules.match(bytes);

  let outcome: Outcome | undefined;
  const onFile = async (found: Found): Promise<void> => {
    // A download page's checksum is that of the archive, not of the files in it.
    const checksum = found.route.length === 0 ? options.checksum : undefined;
    const report = withChecksum(found.report, checksum ?? '');
    outcome = worse(outcome ?? 'no-signs', outcomeOf(report, found.unpacked));
    await print(render(report, options));
  };
  try {
    if (options.csv) await print(csvHeader());
    for await (const path of walkFiles(paths)) {
      await walkEntry(await diskEntry(path), { models, password: options.password, onFile });
    }
  } finally {
    rules?.end();
  }
  if (!outcome) throw new InputError('There are no files in that folder.');
  return EXIT_CODES[outcome];
}
