import { analyze, type Models } from '../core/analyze.ts';
import { withChecksum } from '../core/checksum.ts';
import { InputError } from '../core/errors.ts';
import { failedReport, familyNotRun } from '../core/failed-report.ts';
import { printableJson } from '../core/printable.ts';
import type { Report } from '../core/report.ts';
import { loadDetector } from '../models/detector/detector.ts';
import { loadFamilyModel } from '../models/family/family.ts';
import { Runtime } from '../models/runtime.ts';
import { walkFiles, withFileSource } from './disk.ts';
import { EXIT_CODES, outcomeOf, worse, type Outcome } from './exit-codes.ts';
import { shippedModels } from './model-files.ts';
import { reportText } from './report-text.ts';

export interface ScanOptions {
  json?: boolean;
  family: boolean;
  checksum?: string;
}

function localModels({ family }: ScanOptions): Models {
  const detector = new Runtime(loadDetector, { files: shippedModels });
  const families = new Runtime(loadFamilyModel, { files: shippedModels });
  return {
    judge: (header) => detector.predict(header),
    resemble: async (input) =>
      family ? families.predict(input) : familyNotRun('Skipped by --no-family.'),
  };
}

async function scanFile(path: string, models: Models): Promise<Report> {
  try {
    return await withFileSource(path, async (source) => {
      let last!: Report;
      for await (const { report } of analyze(path, source, models)) last = report;
      return last;
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return failedReport(path, 0, error.message);
  }
}

/** Prints a report for each file, and returns the exit code. */
export async function scan(paths: string[], options: ScanOptions): Promise<number> {
  if (options.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const models = localModels(options);
  let outcome: Outcome | undefined;
  for await (const path of walkFiles(paths)) {
    const report = withChecksum(await scanFile(path, models), options.checksum ?? '');
    console.log(options.json ? printableJson(report) : reportText(report));
    outcome = worse(outcome ?? 'no-signs', outcomeOf(report));
  }
  if (!outcome) throw new InputError('There are no files in that folder.');
  return EXIT_CODES[outcome];
}
