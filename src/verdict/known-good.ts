// What it is worth that the user has marked these very bytes as good.
import type { Finding } from './finding.ts';

export const isKnownGood = (findings: Finding[]): boolean =>
  findings.some(({ code }) => code === 'known-good');

/** These are reports of known malware and no estimates, and may be news to whoever made the mark. */
function isFirm(finding: Finding): boolean {
  if (finding.code === 'pack-match') return finding.kind === 'malware';
  return ['known-bad', 'abused-certificate', 'holds-alarm'].includes(finding.code);
}

/** An alarm that a good mark does not lift, on the file itself or on one that holds it. */
export const outlastsGoodMark = (finding: Finding): boolean =>
  finding.severity === 'warning' || isFirm(finding);

/** In a known-good file, estimates and doubts become plain facts. */
export function vouchedFor(findings: Finding[]): Finding[] {
  if (!isKnownGood(findings)) return findings;
  return findings.map((finding) =>
    finding.severity === 'clear' || outlastsGoodMark(finding)
      ? finding
      : { ...finding, severity: 'info' },
  );
}
