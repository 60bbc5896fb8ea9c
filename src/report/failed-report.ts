import { REPORT_VERSION, type Family, type Report } from './report.ts';
import type { Signature } from '../authenticode/signature.ts';
import { unreadableVerdict } from '../verdict/verdict.ts';

const SIGNED_IN_OTHER_WAYS = /MSI|CAB|Mach-O|Android|Java/;

/** For a file that is no PE. */
export function otherSignature(type: string): Signature {
  const status = SIGNED_IN_OTHER_WAYS.test(type) ? 'unchecked' : 'none';
  const summary = 'Signatures are read only in Windows programs and libraries.';
  return { status, trusted: false, summary, signatures: [], unsignedBytes: 0 };
}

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
    signature: { ...otherSignature(''), status: 'unchecked', summary: cause },
    family: familyNotRun('The file could not be read.'),
    error: cause,
  };
}
