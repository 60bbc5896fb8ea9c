// Scans a file for callers that need only its own report, and not those of the files inside it.
import type { Entry } from '../bytes/entry.ts';
import type { Report } from '../report/report.ts';
import type { Checks } from '../scan/checks.ts';
import type { Skips } from '../scan/examine.ts';
import { walk } from '../scan/walk.ts';
import { threadUnpacker } from './thread-unpacker.ts';

export async function outermostReport(entry: Entry, checks: Checks, skips: Skips): Promise<Report> {
  const { report } = await walk(entry, {
    checks,
    skips,
    passwords: [],
    unpacker: threadUnpacker,
    onFile: () => undefined,
  });
  return report;
}
