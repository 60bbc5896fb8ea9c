// A scan with every check that has a vote.
import type { Entry } from '../../src/bytes/entry.ts';
import { outermostReport } from '../../src/cli/outermost-report.ts';
import type { Report } from '../../src/report/report.ts';
import type { Checks } from '../../src/scan/checks.ts';

export function scanWith(entry: Entry, checks: Checks): Promise<Report> {
  return outermostReport(entry, checks, {
    hashes: 'turned-off',
    statistics: 'turned-off',
    family: 'turned-off',
  });
}
