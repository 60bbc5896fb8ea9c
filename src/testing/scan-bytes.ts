// Runs the whole walk over bytes in memory, for tests and fuzzing.
import { memorySource } from '../bytes/byte-source.ts';
import type { Detection, ScoredLevel } from '../checks/models/answers.ts';
import { localModels } from '../cli/local-models.ts';
import { threadUnpacker } from '../cli/thread-unpacker.ts';
import { familyNotRun } from '../report/failed-report.ts';
import type { Report } from '../report/report.ts';
import { buildChecks, type Checks } from '../scan/checks.ts';
import { walk, type WalkOptions } from '../scan/walk.ts';

/** The models that this copy ships. */
export const shippedChecks = buildChecks(await localModels());

/**
 * The same without the whole-file model. Not every build has that one, and it rightly finds the
 * tests' stand-ins, which have no real code, unlike any ordinary program.
 */
export const headerChecks: Checks = {
  ...shippedChecks,
  contentModel: async () => null,
  wholeFileModel: () =>
    Promise.reject(new Error('This copy of Bytelens was built without the whole-file weights.')),
};

/** For tests of the policy: a header model that always gives this level, and misses this share of malware. */
export function checksSaying(level: ScoredLevel, missed = 0.31): Checks {
  const detection: Detection = {
    kind: 'gui-exe',
    score: { 'no-signs': 0.25, suspicious: 0.6, 'malware-like': 0.99 }[level],
    level,
    reasons: [],
    calibration: {
      thresholds: { suspicious: 0.5, malwareLike: 0.9 },
      falseAlarms: { suspicious: 0.048, malwareLike: 0.009 },
      ordinaryFiles: 1234,
      current: { files: 120, publishers: 20 },
      missed,
      malwareFiles: 400,
    },
  };
  return {
    ...headerChecks,
    judge: async () => detection,
    resemble: async () => familyNotRun('Not asked for.'),
  };
}

/** The outermost file's report, and then those of all the files inside it. */
export async function scanBytes(
  name: string,
  bytes: Uint8Array,
  options: Partial<WalkOptions> = {},
): Promise<Report[]> {
  const inside: Report[] = [];
  const { report } = await walk(
    { path: name, size: bytes.length, open: (use) => use(memorySource(bytes)) },
    {
      checks: headerChecks,
      skips: { family: 'turned-off' },
      passwords: [],
      unpacker: threadUnpacker,
      onFile: (found) => void (found.route.length > 0 && inside.push(found.report)),
      ...options,
    },
  );
  return [report, ...inside];
}
