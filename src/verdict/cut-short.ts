// The models learned from whole files, so their scores mean nothing on a download that broke off.
import type { Finding, Gap } from './finding.ts';

const SCORES: Finding['code'][] = [
  'whole-file-alarm',
  'header-alarm',
  'stub-score',
  'whole-file-doubt',
  'models-disagree',
  'whole-file-clear',
  'header-clear',
];

export function withoutVoidScores(findings: Finding[], gaps: Gap[]): Finding[] {
  const isCut = gaps.some(
    (gap) => (gap.code === 'truncated' && !gap.lacksOnlySignature) || gap.code === 'zero-filled',
  );
  return isCut ? findings.filter(({ code }) => !SCORES.includes(code)) : findings;
}
