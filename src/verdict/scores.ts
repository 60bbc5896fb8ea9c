// Turns the models' scores for one program into findings, by the rows of the policy.
import type { Detection, WholeFileJudgement } from '../checks/models/answers.ts';
import { CALIBRATION, type Basis } from '../checks/models/calibration.ts';
import type { Finding, Gap } from '../formats/finding.ts';
import type { ProgramEvidence, Tool } from '../formats/pe/evidence/evidence.ts';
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
import { AMONG_MANY, QUIET_SCORES, RARE_TOOLCHAINS, SCORE_ALARMS, type Scores } from './policy.ts';
import { supportFrom, type OtherEvidence } from './support.ts';

const MAX_NAMED_CAPABILITIES = 3;

export interface ModelEvidence extends Partial<OtherEvidence> {
  layout: PeLayout;
  scope: Pick<Scope, 'stub' | 'packer'>;
  /** The header model's answer, or why it has none. */
  header: Detection | string;
  /** These arrive once the whole file has been read. */
  evidence?: Pick<ProgramEvidence, 'builtWith' | 'version' | 'capabilities'>;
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
export function scoresOf(file: ModelEvidence): Scores {
  const { layout, scope, evidence, signature, wholeFile, found = [] } = file;
  const vector = headerVector(layout);
  const toolchain = evidence?.builtWith.find(({ role }) => role === 'compiler')?.name;
  // Go's header is three bytes that any program can borrow, so the contents must confirm it.
  const isGo = hasGoHeader(vector) && (!evidence || toolchain === 'Go');
  const [isStub, target] = [Boolean(scope.stub), targetOf(layout)];
  const isUpx = scope.packer === 'UPX';
  // A packer that was changed is no longer the stock one, so its header counts again.
  const isChanged = found.some(({ code }) => code === 'upx-changed');
  const headerAbstains = isStub || target !== null || isGo || (isUpx && !isChanged);
  const header = headerAbstains || typeof file.header === 'string' ? null : file.header;
  const trusted = signature?.trusted ?? false;
  const support = supportFrom({ ...file, found });
  return {
    kind: kindOf(vector),
    toolchain,
    header,
    wholeFile:
      typeof wholeFile === 'object' ? wholeFile[trusted ? 'score' : 'unsignedScore'] : null,
    trusted,
    support: header && header.level !== 'no-signs' ? ['header', ...support] : support,
    isRare: headerAbstains || rareToolchainOf(evidence) !== undefined,
    target,
    isStub,
    isPacked: Boolean(scope.packer),
    isUnpacked: isUpx && !isStub && found.some(({ code }) => code === 'container'),
    hasHeaderModel: typeof file.header !== 'string',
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

/** What a finding tells beyond the scores. */
type Details = Pick<ModelEvidence, 'wholeFile' | 'evidence'>;

function reasonsTowards(
  sign: 1 | -1,
  { trusted }: Scores,
  { wholeFile }: Details,
): WholeFileJudgement['reasons'] {
  if (typeof wholeFile !== 'object') return [];
  return wholeFile.reasons.filter(
    ({ code, effect }) => sign * effect > 0 && !(trusted && code === 'signature-discounted'),
  );
}

function alarmFinding(alarm: Alarm, scores: Scores, details: Details): Finding {
  const { level, basis } = alarm;
  const { kind, trusted, support } = scores;
  const falseAlarmRate = falseAlarmRateOf(alarm, kind);
  if (basis === 'header') return { code: 'header-alarm', level, support, falseAlarmRate };
  return {
    code: 'whole-file-alarm',
    level,
    falseAlarmRate,
    agreed: basis === 'both',
    trusted,
    toolchain: rareToolchainOf(details.evidence),
    support,
    reasons: reasonsTowards(1, scores, details),
  };
}

export function findingFor(scores: Scores, details: Details = {}): Finding | null {
  const alarm = alarmOf(scores);
  if (alarm) return alarmFinding(alarm, scores, details);
  const { code } = QUIET_SCORES.find(({ when }) => when(scores, CALIBRATION.thresholds))!;
  const { capabilities = [] } = details.evidence ?? {};
  if (code === 'untrained-target') return { code, target: scores.target! };
  if (code === 'whole-file-doubt')
    return { code, can: capabilities.slice(0, MAX_NAMED_CAPABILITIES).map(({ id }) => id) };
  if (code === 'whole-file-clear') return { code, reasons: reasonsTowards(-1, scores, details) };
  if (code === 'header-weak') return { code, kind: scores.kind };
  return code && { code };
}

/** `detection` is the header model's answer, where that counts. */
export function weighModels(file: ModelEvidence): {
  findings: Finding[];
  gaps: Gap[];
  detection: Detection | null;
} {
  const { header, wholeFile } = file;
  const scores = scoresOf(file);
  const judged = findingFor(scores, file);
  const findings = judged ? [judged] : [];
  if (typeof wholeFile === 'string') {
    findings.push({ code: 'no-whole-file-model', cause: wholeFile });
  }
  const gaps: Gap[] = typeof header === 'string' ? [{ code: 'no-detector', cause: header }] : [];
  return { findings, gaps, detection: scores.header };
}
