// A scan with every check that has a vote.
import type { Entry } from '../../src/bytes/entry.ts';
import { threadUnpacker } from '../../src/cli/thread-unpacker.ts';
import type { Report } from '../../src/report/report.ts';
import type { Checks } from '../../src/scan/checks.ts';
import { walk } from '../../src/scan/walk.ts';

export async function scanWith(entry: Entry, checks: Checks): Promise<Report> {
  const { report } = await walk(entry, {
    checks,
    skips: { hashes: 'turned-off', statistics: 'turned-off', family: 'turned-off' },
    passwords: [],
    unpacker: threadUnpacker,
    onFile: () => undefined,
  });
  return report;
}
