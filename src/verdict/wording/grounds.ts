// The models' reasons for a verdict that rests on them.
import type { Detection, WholeFileReason } from '../../checks/models/answers.ts';
import type { WeighedFinding } from '../decide.ts';
import { describeWholeFileReason } from './whole-file-reasons.ts';

/** The parts of a report that the reasons are taken from. */
interface ExplainedFile {
  findings: WeighedFinding[];
  verdict: { basis: string | null; detection: Detection | null };
}

/** Something that a reader can check, and that points the same way as the verdict. */
export type Ground = [label: string, text: string];

export const WHOLE_FILE = 'In the whole file';

function headerGrounds(detection: Detection | null): Ground[] {
  const reasons = detection?.reasons ?? [];
  return reasons.map(({ label, value, usual }) => [label, `${value} (usual: ${usual})`]);
}

function wholeFileGrounds(reasons: WholeFileReason[]): Ground[] {
  const text = reasons.map(describeWholeFileReason).join(' ');
  return text ? [[WHOLE_FILE, text]] : [];
}

export function groundsOf({ findings, verdict: { basis, detection } }: ExplainedFile): Ground[] {
  return findings.flatMap((finding) => {
    if (finding.overriddenBy) return [];
    if (finding.code === 'header-alarm') return headerGrounds(detection);
    if (finding.code === 'whole-file-alarm') {
      return [
        ...wholeFileGrounds(finding.reasons),
        ...headerGrounds(finding.agreed ? detection : null),
      ];
    }
    const isWhyClear = finding.code === 'whole-file-clear' && basis === finding.code;
    return isWhyClear ? wholeFileGrounds(finding.reasons) : [];
  });
}
