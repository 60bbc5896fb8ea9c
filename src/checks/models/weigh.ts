// What the models' scores are worth for one program, as findings.
import type { Signature } from '../../authenticode/signature.ts';
import { headerVector } from '../../features/header-vector.ts';
import type { Tool } from '../../formats/pe/evidence/evidence.ts';
import { hasGoHeader, kindOf, untrainedTarget } from '../../formats/pe/kind.ts';
import type { PeLayout } from '../../formats/pe/parse.ts';
import type { Scope } from '../../formats/pe/stubs/scope.ts';
import type { WholeFileJudgement } from '../../models/whole-file/model.ts';
import type { Detection } from '../../report/report.ts';
import type { Finding, Gap } from '../../verdict/finding.ts';
import { alarmOf, CALIBRATION, falseAlarmRateOf, type Alarm, type Scores } from './alarm.ts';

/** A check that misses more of its kind's malware than this gives no comfort. */
const MAX_MISSED = 0.5;
/** The models met these mostly in malware, so that even their hello-worlds score high. */
const RARE_TOOLCHAINS = ['Go', 'Nim', 'Zig'];

export function rareToolchainOf(evidence?: { builtWith: Tool[] } | null): string | undefined {
  return evidence?.builtWith.find(({ name }) => RARE_TOOLCHAINS.includes(name))?.name;
}

export interface ModelEvidence {
  layout: PeLayout;
  scope: Pick<Scope, 'stub'>;
  /** The header detector's answer, or why it has none. */
  header: Detection | string;
  /** These arrive once the whole file has been read. */
  evidence?: { builtWith: Tool[] };
  signature?: Pick<Signature, 'trusted'>;
  /** Its contents show that it can do next to nothing. */
  trivial?: boolean;
  /** The whole-file model's answer, or why it has none. */
  wholeFile?: WholeFileJudgement | string;
}

export interface Weighed {
  findings: Finding[];
  gaps: Gap[];
  /** The header detector's answer, where it counts. */
  detection: Detection | null;
}

/** What the program is, if the models have met next to no malware like it. */
export function targetOf(layout: PeLayout): string | null {
  if (layout.architecture === 'ARM64EC') return 'an ARM64EC program';
  return untrainedTarget(headerVector(layout));
}

/** The scores that count. */
export function scoresOf(file: ModelEvidence): Scores & { header: Detection | null } {
  const { layout, scope, header, evidence, signature, wholeFile } = file;
  const vector = headerVector(layout);
  const toolchain = rareToolchainOf(evidence);
  // Go's header is three bytes that any program can borrow, so the contents must bear it out.
  const isGo = hasGoHeader(vector) && (!evidence || toolchain === 'Go');
  const abstains = Boolean(scope.stub ?? targetOf(layout)) || isGo;
  const trusted = signature?.trusted ?? false;
  return {
    kind: kindOf(vector),
    header: abstains || typeof header === 'string' ? null : header,
    wholeFile:
      typeof wholeFile === 'object' ? wholeFile[trusted ? 'score' : 'unsignedScore'] : null,
    trusted,
    isRare: abstains || toolchain !== undefined,
  };
}

function reasonsTowards(
  sign: 1 | -1,
  { wholeFile, signature }: ModelEvidence,
): WholeFileJudgement['reasons'] {
  if (typeof wholeFile !== 'object') return [];
  return wholeFile.reasons.filter(
    ({ code, effect }) =>
      sign * effect > 0 && !(signature?.trusted && code === 'signature-discounted'),
  );
}

function alarmFinding(alarm: Alarm, { kind, trusted }: Scores, file: ModelEvidence): Finding {
  const { level, basis } = alarm;
  const common = { severity: level, level, falseAlarmRate: falseAlarmRateOf(alarm, kind) };
  if (basis === 'header') return { code: 'header-alarm', ...common };
  const data = {
    ...common,
    agreed: basis === 'both',
    trusted,
    toolchain: rareToolchainOf(file.evidence),
    reasons: reasonsTowards(1, file),
  };
  // No stock stub scores so high by itself, so one that does may be patched or an imitation.
  return file.scope.stub && alarm.score < CALIBRATION.thresholds.malwareLike
    ? { code: 'stub-score', ...data, severity: 'info' }
    : { code: 'whole-file-alarm', ...data };
}

const givesComfort = (header: Detection | null): boolean =>
  header?.level === 'no-signs' && header.calibration.missed <= MAX_MISSED;

/** With no alarm: comfort, doubt, or nothing where other evidence decides. */
function quietFinding(scores: ReturnType<typeof scoresOf>, file: ModelEvidence): Finding | null {
  const { kind, header, wholeFile, trusted } = scores;
  const target = targetOf(file.layout);
  if (target) return { code: 'untrained-target', severity: 'undecided', target };
  // What it carries is judged instead.
  if (file.scope.stub) return null;
  if (header && header.level !== 'no-signs') {
    return trusted
      ? { code: 'header-outweighed', severity: 'info' }
      : { code: 'models-disagree', severity: 'undecided' };
  }
  if (wholeFile !== null) {
    if (wholeFile < CALIBRATION.thresholds.doubt) {
      return { code: 'whole-file-clear', severity: 'clear', reasons: reasonsTowards(-1, file) };
    }
    return trusted ? null : { code: 'whole-file-doubt', severity: 'undecided' };
  }
  if (givesComfort(header)) return { code: 'header-clear', severity: 'clear' };
  if (trusted || typeof file.header === 'string') return null;
  return header
    ? { code: 'header-weak', severity: 'undecided', kind }
    : { code: 'header-fixed', severity: 'undecided' };
}

export function weighModels(file: ModelEvidence): Weighed {
  const { header, wholeFile, trivial } = file;
  const scores = scoresOf(file);
  const alarm = alarmOf(scores);
  const judged = alarm ? alarmFinding(alarm, scores, file) : quietFinding(scores, file);
  const findings: Finding[] = [];
  if (trivial && judged?.severity !== 'clear') {
    // A static check can be fooled, so it clears a file only with the header's word and no alarm.
    const isCleared = !alarm && givesComfort(scores.header);
    findings.push({ code: 'trivial', severity: isCleared ? 'clear' : 'undecided' });
  } else if (judged) findings.push(judged);
  if (typeof wholeFile === 'string') {
    findings.push({ code: 'no-whole-file-model', severity: 'info', cause: wholeFile });
  }
  const gaps: Gap[] = typeof header === 'string' ? [{ code: 'no-detector', cause: header }] : [];
  return { findings, gaps, detection: scores.header };
}
