import { REPORT_VERSION, type Family, type Report } from './report.ts';
import type { Signature } from './signature/signature.ts';
import { unreadableVerdict } from './verdict.ts';

/** For a file that is no PE. An MSI or a script may well be signed, in a way that is not read here. */
export const NO_SIGNATURE: Signature = {
  status: 'none',
  trusted: false,
  summary: 'Signatures are read only in Windows programs and libraries.',
  signatures: [],
  unsignedBytes: 0,
};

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
    signature: { ...NO_SIGNATURE, status: 'unchecked', summary: cause },
    family: familyNotRun('The file could not be read.'),
    error: cause,
  };
}
