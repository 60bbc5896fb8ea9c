// Adds a checksum that the user gave to a report, and decides again.
import { compareChecksum, needsSha512 } from '../checks/checksum/checksum.ts';
import type { Finding } from '../formats/finding.ts';
import { describeChecksum } from '../verdict/wording/checksums.ts';
import { conclude } from './conclude.ts';
import type { Report } from './report.ts';

/**
 * Unchanged until there is text to compare and the hashes that it calls for are known. Few pastes
 * need a SHA-512, so the scan does not compute one.
 */
export function withChecksum(
  report: Report,
  text: string,
  sha512?: string,
  isRequired?: boolean,
): Report {
  const { name, md5, sha1, sha256 } = report.file;
  if (!md5 || !sha1 || !sha256 || text.trim() === '' || (!sha512 && needsSha512(text)))
    return report;
  const result = compareChecksum(text, { name, md5, sha1, sha256, sha512 });
  const checksum = { ...result, message: describeChecksum(result) };
  const finding: Finding = {
    code: `checksum-${checksum.status}`,
    result,
    ...(isRequired && checksum.status === 'unusable' && { isRequired }),
  };
  return conclude({ ...report, checksum, findings: [finding, ...report.findings] });
}
