import { REPORT_VERSION, type Family, type Report } from './report.ts';
import { unreadableVerdict } from './verdict.ts';

export function familyNotRun(reason: string): Family {
  return { status: 'not-run', name: null, reason };
}

/** Replaces whatever was said of a file before reading it failed. */
export function failedReport(name: string, size: number, cause: string): Report {
  return {
    version: REPORT_VERSION,
    file: { name, size, type: 'Unreadable' },
    verdict: unreadableVerdict(cause),
    pe: null,
    family: familyNotRun('The file could not be read.'),
    error: cause,
  };
}
