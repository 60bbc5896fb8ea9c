// Makes a report's verdict from its findings and gaps, as often as the evidence grows.
import type { Finding, Gap, Severity } from '../verdict/finding.ts';
import { withoutVoidScores } from '../verdict/cut-short.ts';
import { vouchedFor } from '../verdict/known-good.ts';
import { answerFor, worded } from '../verdict/verdict.ts';
import { REPORT_VERSION, type Report, type Verdict } from './report.ts';

const GRAVEST_FIRST: Severity[] = [
  'warning',
  'malware-like',
  'suspicious',
  'undecided',
  'clear',
  'info',
];

/** A report without what is derived from the rest. */
export interface Draft extends Omit<Report, 'version' | 'verdict' | 'findings' | 'gaps'> {
  verdict?: Partial<Pick<Verdict, 'score' | 'wholeFileScore' | 'detection' | 'provisional'>>;
  findings: Finding[];
  gaps: Gap[];
}

export function conclude({ file, verdict, ...draft }: Draft): Report {
  const {
    score = null,
    wholeFileScore = null,
    detection = null,
    provisional = false,
  } = verdict ?? {};
  const rank = ({ severity }: Finding): number => GRAVEST_FIRST.indexOf(severity);
  const findings = vouchedFor(withoutVoidScores(draft.findings, draft.gaps))
    .map((one) => worded(one, file))
    .sort((a, b) => rank(a) - rank(b));
  const gaps = draft.gaps.map((one) => worded(one, file));
  const answer = answerFor(file, findings, gaps, provisional);
  return {
    version: REPORT_VERSION,
    file,
    verdict: { ...answer, score, wholeFileScore, detection },
    ...draft,
    findings,
    gaps,
  };
}
