import { countOf } from '../common/format.ts';
import type { Report } from '../report/report.ts';

const MAX_NAMED_RULES = 5;

/** A fact that matters more than any score. It leads the page and sets the exit code. */
export interface Alert {
  headline: string;
  /** May quote the file. */
  detail: string;
}

const DOWNLOAD_AGAIN = "Do not use it. Download it again from its publisher's own site.";

export function alertsOf({ checksum, signature, disguise, rules }: Report): Alert[] {
  const matches = rules && 'matches' in rules ? rules.matches : [];
  const named = matches.slice(0, MAX_NAMED_RULES).map(({ rule }) => rule);
  return [
    checksum?.status === 'mismatch' && {
      headline: 'The checksum does not match',
      detail: `${checksum.message} ${DOWNLOAD_AGAIN}`,
    },
    signature?.status === 'broken' && {
      headline: 'Its signature is broken',
      detail: `${signature.summary} ${DOWNLOAD_AGAIN}`,
    },
    disguise !== undefined && {
      headline: 'Its name is a disguise',
      detail: `${disguise} Malware uses this trick. Do not open it unless you expected a program.`,
    },
    matches.length > 0 && {
      headline: `It matches ${countOf(matches.length, 'rule')} of yours`,
      detail: `${named.join(', ')}${matches.length > named.length ? ' and more' : ''}.`,
    },
  ].filter((alert) => alert !== false);
}

/** Under an alert, mild advice would contradict it; an alarm's own advice always stands. */
export function adviceOf(report: Report): string | null {
  const { level, advice } = report.verdict;
  const isAlarm = level === 'suspicious' || level === 'malware-like';
  return isAlarm || alertsOf(report).length === 0 ? advice : null;
}
