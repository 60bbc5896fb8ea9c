// Makes a report's verdict from its findings and gaps, as often as the evidence grows.
import type { Finding, Gap } from '../formats/finding.ts';
import { answerFor, worded } from '../verdict/answer.ts';
import { decide } from '../verdict/decide.ts';
import { REPORT_VERSION, type Report, type Verdict } from './report.ts';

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
  const decision = decide(draft.findings, draft.gaps, provisional);
  const answer = answerFor(file, decision, provisional);
  return {
    version: REPORT_VERSION,
    file,
    verdict: { ...answer, score, wholeFileScore, detection },
    ...draft,
    findings: decision.findings.map((one) => worded(one, file)),
    gaps: decision.gaps.map((one) => worded(one, file)),
  };
}
