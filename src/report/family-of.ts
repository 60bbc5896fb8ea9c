// The one family name that a list or a table gives for a file.
import type { Family } from '../checks/models/answers.ts';
import type { Finding } from '../formats/finding.ts';

/** A rule's match names the family ahead of the image networks. */
export function familyOf({
  findings,
  family,
}: {
  findings: Finding[];
  family?: Family;
}): string | null {
  const named = findings.map((finding) => finding.code === 'pack-match' && finding.family);
  return named.find(Boolean) || family?.name || null;
}
