// Runs the rules over one file, and turns their matches into findings.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { messageOf } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { Report } from '../../report/report.ts';
import type { Checks } from '../../scan/checks.ts';
import type { Finding, Gap } from '../../verdict/finding.ts';
import { MAX_SCANNED_BYTES } from './limits.ts';

export interface RuleResults {
  /** The report's own fields. */
  fields: Pick<Report, 'rules'>;
  findings: Finding[];
  gaps: Gap[];
}

function skipped(cause: string): RuleResults {
  const gaps: Gap[] = [{ code: 'rules-skipped', cause, failed: true }];
  return { fields: { rules: { skipped: cause } }, findings: [], gaps };
}

export async function checkRules(
  { name, source }: { name: string; source: ByteSource },
  { matchRules }: Checks,
): Promise<RuleResults> {
  if (!matchRules) return { fields: {}, findings: [], gaps: [] };
  if (source.size > MAX_SCANNED_BYTES) {
    return skipped(`Rules run only on files of up to ${formatSize(MAX_SCANNED_BYTES)}.`);
  }
  const matches = await matchRules(await source.read(0, source.size), name).catch(messageOf);
  if (typeof matches === 'string') return skipped(matches);
  const rules = matches.map(({ rule }) => rule);
  const findings: Finding[] =
    rules.length > 0 ? [{ code: 'rule-match', severity: 'warning', rules }] : [];
  return { fields: { rules: { matches } }, findings, gaps: [] };
}
