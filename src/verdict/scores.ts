// Turns the models' scores for one program into findings, by the rows of the policy.
import type { Signature } from '../authenticode/signature.ts';
import type { Detection, WholeFileJudgement } from '../checks/models/answers.ts';
import { CALIBRATION, type Basis } from '../checks/models/calibration.ts';
import type { Finding, Gap } from '../formats/finding.ts';
import type { Tool } from '../formats/pe/evidence/evidence.ts';
import { headerVector } from '../formats/pe/header-vector.ts';
import {
  hasGoHeader,
  kindOf,
  untrainedTarget,
  type ProgramKind,
  type UntrainedTarget,
} from '../formats/pe/kind.ts';
import type { PeLayout } from '../formats/pe/parse.ts';
import type { Scope } from '../formats/pe/stubs/scope.ts';
import type { AlarmLevel } from './codes.ts';
import { weightOf } from './decide.ts';
import {
  AMONG_MANY,
  clearsTrivial,
  MAX_MISSED,
  QUIET_SCORES,
  RARE_TOOLCHAINS,
  SCORE_ALARMS,
  type QuietScores,
  type Scores,
} from './policy.ts';

export interface ModelEvidence {
  layout: PeLayout;
  scope: Pick<Scope, 'stub'>;
  /** The header model's answer, or why it has none. */
  header: Detection | string;
  /** These arrive once the whole file has been read. */
  evidence?: { builtWith: Tool[] };
  signature?: Pick<Signature, 'trusted'>;
  /** Its contents show that it can do almost nothing. */
  trivial?: boolean;
  /** The whole-file model's answer, or why it has none. */
  wholeFile?: WholeFileJudgement | string;
}

export interface Alarm {
  level: AlarmLevel;
  basis: Basis;
  /** The whole-file model's, if it has one. */
  score: number;
}

export function rareToolchainOf(evidence?: { builtWith: Tool[] } | null): string | undefined {
  return evidence?.builtWith.find(({ name }) => RARE_TOOLCHAINS.includes(name))?.name;
}

/** What the program is, if the models have met almost no malware like it. */
export function targetOf(layout: PeLayout): UntrainedTarget | null {
  if (layout.architecture === 'ARM64EC') return 'arm64ec';
  return untrainedTarget(headerVector(layout));
}

/** The scores that count. */
export function scoresOf(file: ModelEvidence): QuietScores & { header: Detection | null } {
  const { layout, scope, evidence, signature, wholeFile } = file;
  const vector = headerVector(layout);
  const toolchain = rareToolchainOf(evidence);
  // Go's header is three bytes that any program can borrow, so the contents must confirm it.
  const isGo = hasGoHeader(vector) && (!evidence || toolchain === 'Go');
  const [isStub, isUntrainedTarget] = [Boolean(scope.stub), targetOf(layout) !== null];
  const headerAbstains = isStub || isUntrainedTarget || isGo;
  const header = headerAbstains || typeof file.header === 'string' ? null : file.header;
  const trusted = signature?.trusted ?? false;
  return {
    kind: kindOf(vector),
    header,
    wholeFile:
      typeof wholeFile === 'object' ? wholeFile[trusted ? 'score' : 'unsignedScore'] : null,
    trusted,
    isRare: headerAbstains || toolchain !== undefined,
    isStub,
    isUntrainedTarget,
    hasHeaderModel: typeof file.header !== 'string',
    headerClears: header?.level === 'no-signs' && header.calibration.missed <= MAX_MISSED,
  };
}

export function alarmOf(scores: Scores, thresholds = CALIBRATION.thresholds): Alarm | null {
  const level = SCORE_ALARMS.find(({ when }) => when(scores, thresholds))?.level;
  if (!level) return null;
  const { header, wholeFile, trusted } = scores;
  if (wholeFile === null) return { level, basis: 'header', score: header!.score };
  const agreed = !trusted && header !== null && header.level !== 'no-signs';
  return { level, basis: agreed ? 'both' : 'whole-file', score: wholeFile };
}

/** The measured share of ordinary programs of this kind that look at least as bad. */
export function falseAlarmRateOf(
  alarm: Alarm,
  kind: ProgramKind,
  tails = CALIBRATION.tails,
): number {
  return tails[alarm.basis][kind].findLast(([score]) => score >= alarm.score)?.[1] ?? 0;
}

/**
 * What an alarm counts for among `peers` programs of its kind, itself included, by Bonferroni's
 * correction. Null where chance would explain it.
 */
export function levelAmong(
  peers: number,
  { level, falseAlarmRate }: { level: AlarmLevel; falseAlarmRate: number },
): AlarmLevel | null {
  const chance = peers > 1 ? falseAlarmRate * peers : 0;
  const atMost = AMONG_MANY.find(({ maxChance }) => chance <= maxChance)?.atMost;
  return atMost === 'malware-like' ? level : (atMost ?? null);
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

function alarmFinding(alarm: Alarm, scores: QuietScores, file: ModelEvidence): Finding {
  const { level, basis, score } = alarm;
  const falseAlarmRate = falseAlarmRateOf(alarm, scores.kind);
  if (basis === 'header') return { code: 'header-alarm', level, falseAlarmRate };
  return {
    code: 'whole-file-alarm',
    level,
    falseAlarmRate,
    agreed: basis === 'both',
    trusted: scores.trusted,
    toolchain: rareToolchainOf(file.evidence),
    // A stub that scores higher than this may be patched, or an imitation.
    isStockStub: scores.isStub && score < CALIBRATION.thresholds.malwareLike,
    reasons: reasonsTowards(1, file),
  };
}

function quietFinding(scores: QuietScores, file: ModelEvidence): Finding | null {
  const { code } = QUIET_SCORES.find(({ when }) => when(scores, CALIBRATION.thresholds))!;
  if (code === 'untrained-target') return { code, target: targetOf(file.layout)! };
  if (code === 'whole-file-clear') return { code, reasons: reasonsTowards(-1, file) };
  if (code === 'header-weak') return { code, kind: scores.kind };
  return code && { code };
}

/** `detection` is the header model's answer, where that counts. */
export function weighModels(file: ModelEvidence): {
  findings: Finding[];
  gaps: Gap[];
  detection: Detection | null;
} {
  const { header, wholeFile, trivial } = file;
  const scores = scoresOf(file);
  const alarm = alarmOf(scores);
  const judged = alarm ? alarmFinding(alarm, scores, file) : quietFinding(scores, file);
  const findings: Finding[] = [];
  if (trivial && (!judged || weightOf(judged) !== 'clear')) {
    findings.push({ code: 'trivial', isCleared: clearsTrivial(scores, alarm !== null) });
  } else if (judged) findings.push(judged);
  if (typeof wholeFile === 'string') {
    findings.push({ code: 'no-whole-file-model', cause: wholeFile });
  }
  const gaps: Gap[] = typeof header === 'string' ? [{ code: 'no-detector', cause: header }] : [];
  return { findings, gaps, detection: scores.header };
}
