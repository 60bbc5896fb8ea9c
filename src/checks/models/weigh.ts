// What the models' scores are worth for one program, as findings.
import type { Signature } from '../../authenticode/signature.ts';
import type { Entropy } from '../../features/byte-statistics.ts';
import type { WholeFileJudgement } from '../../models/whole-file/model.ts';
import { headerVector } from '../../features/header-vector.ts';
import type { Evidence } from '../../formats/pe/evidence/evidence.ts';
import { untrainedTarget } from '../../formats/pe/kind.ts';
import type { Pe, PeLayout } from '../../formats/pe/parse.ts';
import type { Scope } from '../../formats/pe/stubs/scope.ts';
import type { Detection } from '../../report/report.ts';
import type { Facts, Finding, Gap } from '../../verdict/finding.ts';

/** A check that misses more of its kind's malware than this gives no comfort. */
const MAX_MISSED = 0.5;

export interface ModelEvidence {
  layout: PeLayout;
  scope: Scope;
  /** The header detector's answer, or why it has none. */
  header: Detection | string;
  /** These arrive once the whole file has been read. */
  pe?: Pe;
  evidence?: Evidence;
  facts?: Facts;
  signature?: Signature;
  entropy?: Entropy;
  /** The whole-file model's answer, or why it has none. */
  wholeFile?: WholeFileJudgement | string;
}

export interface Weighed {
  findings: Finding[];
  gaps: Gap[];
  /** The header detector's answer, where it counts. */
  detection: Detection | null;
}

export function weighModels({ layout, scope, header, signature }: ModelEvidence): Weighed {
  const nothing = { findings: [], gaps: [], detection: null };
  if (typeof header === 'string')
    return { ...nothing, gaps: [{ code: 'no-detector', cause: header }] };
  const target = untrainedTarget(headerVector(layout));
  if (target) {
    return { ...nothing, findings: [{ code: 'untrained-target', severity: 'undecided', target }] };
  }
  if (scope.stub) return nothing;
  const { level, kind, calibration } = header;
  const judged = (finding: Finding): Weighed => ({
    findings: [finding],
    gaps: [],
    detection: header,
  });
  if (level === 'no-signs') {
    return calibration.missed > MAX_MISSED
      ? judged({ code: 'header-weak', severity: 'undecided', kind })
      : judged({ code: 'header-clear', severity: 'clear' });
  }
  if (signature?.trusted) return judged({ code: 'header-outweighed', severity: 'info' });
  const { suspicious, malwareLike } = calibration.falseAlarms;
  const falseAlarmRate = level === 'suspicious' ? suspicious : malwareLike;
  return judged({ code: 'header-alarm', severity: level, level, falseAlarmRate });
}
