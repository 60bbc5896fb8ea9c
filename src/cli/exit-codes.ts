import { alertsOf } from '../verdict/alerts.ts';
import type { Report } from '../report/report.ts';

export const EXIT_CODES = {
  'no-signs': 0,
  error: 2,
  'not-assessed': 3,
  suspicious: 4,
  'malware-like': 5,
  alert: 6,
} as const;

export const EXIT_CODE_HELP = `
Exit codes (with several files, the highest; an error outranks 3):
  0  no signs of malware in the header; this is no guarantee
  2  wrong usage, or a file could not be read or put through the rules
  3  not assessed
  4  suspicious
  5  malware-like
  6  an alert, whatever the score: a wrong checksum, a broken signature,
     a disguised name or a rule match`;

/** From the least pressing to the most. */
const PRECEDENCE = [
  'no-signs',
  'not-assessed',
  'error',
  'suspicious',
  'malware-like',
  'alert',
] as const;

export type Outcome = (typeof PRECEDENCE)[number];

/** An unpacked archive's own lack of a verdict does not count; its files speak for it. */
export function outcomeOf(report: Report, unpacked: boolean): Outcome {
  if (alertsOf(report).length > 0) return 'alert';
  const level = unpacked ? 'no-signs' : report.verdict.level;
  const { error, checksum, rules = {} } = report;
  const failed = error !== undefined || checksum?.status === 'unusable' || 'skipped' in rules;
  return failed ? worse(level, 'error') : level;
}

export function worse(a: Outcome, b: Outcome): Outcome {
  return PRECEDENCE.indexOf(a) >= PRECEDENCE.indexOf(b) ? a : b;
}
