// The report of a file that could not be read.
import { disguiseOf } from '../checks/disguise.ts';
import type { Family } from '../checks/models/answers.ts';
import type { Gap } from '../formats/finding.ts';
import { FAMILY_FAILED } from '../verdict/wording/families.ts';
import type { WordedSignature } from '../verdict/wording/signatures.ts';
import { conclude } from './conclude.ts';
import type { Report } from './report.ts';

export type FilePlace = Pick<Report['file'], 'name' | 'parent' | 'size'>;

export function signatureNotRead(status: 'none' | 'unchecked', summary: string): WordedSignature {
  return {
    status,
    trusted: false,
    fault: null,
    signerName: null,
    summary,
    signatures: [],
    unsignedBytes: 0,
  };
}

export function familyNotRun(reason: string): Family {
  return { status: 'not-run', name: null, reason };
}

/** Replaces the report of a file that could not be read. A misleading name is still reported. */
export function failedReport(place: FilePlace, why: Gap | string): Report {
  const gap: Gap = typeof why === 'string' ? { code: 'unreadable', cause: why } : why;
  const disguise = disguiseOf(place.name, false);
  const report = conclude({
    file: { ...place, format: 'unknown', type: 'Unreadable', role: 'data' },
    findings: disguise ? [{ code: 'disguise', ...disguise }] : [],
    gaps: [{ ...gap, failed: true }],
    indicators: [],
    pe: null,
    family: familyNotRun(FAMILY_FAILED.unreadable),
  });
  const error = report.gaps[0].message;
  return { ...report, signature: signatureNotRead('unchecked', error), error };
}

/** What was found before a check broke off, as a finished report that says so. */
export function withFailure(report: Report, cause: string): Report {
  return conclude({
    ...report,
    verdict: { ...report.verdict, provisional: false },
    gaps: [{ code: 'unreadable', cause, failed: true }, ...report.gaps],
    family: familyNotRun(FAMILY_FAILED.unfinished),
  });
}
