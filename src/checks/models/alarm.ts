// When the models' scores raise an alarm, and how often ordinary programs raise one as strong.
import type { Detection, Kind } from '../../report/report.ts';
import measured from './calibration.json' with { type: 'json' };

export type AlarmLevel = 'suspicious' | 'malware-like';
/** Which models it rests on. */
export type Basis = 'header' | 'whole-file' | 'both';

/** Scores of the whole-file model. The header detector's levels have their own thresholds. */
export interface Thresholds {
  /** Each level starts here on this model's word alone. */
  suspicious: Record<Kind, number>;
  malwareLike: number;
  /** Each level starts here if the header detector agrees. */
  agreed: { suspicious: number; malwareLike: number };
  /** A file with a trusted signature is suspicious from here. */
  signed: number;
  /** From here a file is not cleared. */
  doubt: number;
}

export interface FalseAlarms {
  files: number;
  publishers: number;
  /** The shares that reach each level or worse, with every publisher counting alike. */
  suspicious: number;
  malwareLike: number;
}

export interface Calibration {
  thresholds: Thresholds;
  /** From the highest down: a score, and the share of ordinary programs with such an alarm from it up. */
  tails: Record<Basis, Record<Kind, number[][]>>;
  /** Programs with a trusted signature raise so few that they would flatter the others' rates. */
  falseAlarms: Record<Kind | 'trusted', FalseAlarms>;
}

/** Written by `npm run train -- --only verdict`. */
export const CALIBRATION: Calibration = measured;

export interface Scores {
  kind: Kind;
  /** Null where the header says nothing of the program. */
  header: Pick<Detection, 'score' | 'level'> | null;
  /** Null without the whole-file model. */
  wholeFile: number | null;
  trusted: boolean;
  /** Too few ordinary programs like it were measured to call it malware-like on scores alone. */
  isRare: boolean;
}

export interface Alarm {
  level: AlarmLevel;
  basis: Basis;
  /** The whole-file model's, if it has one. */
  score: number;
}

function alarmOfUnsigned({ kind, header, wholeFile }: Scores, from: Thresholds): Alarm | null {
  const headerLevel = header?.level ?? 'no-signs';
  if (wholeFile === null) {
    if (!header || headerLevel === 'no-signs') return null;
    return { level: headerLevel, basis: 'header', score: header.score };
  }
  const agreed = headerLevel !== 'no-signs';
  if (wholeFile < (agreed ? from.agreed.suspicious : from.suspicious[kind])) return null;
  const isGrave =
    wholeFile >= (headerLevel === 'malware-like' ? from.agreed.malwareLike : from.malwareLike);
  const basis = agreed ? 'both' : 'whole-file';
  return { level: isGrave ? 'malware-like' : 'suspicious', basis, score: wholeFile };
}

export function alarmOf(scores: Scores, thresholds = CALIBRATION.thresholds): Alarm | null {
  const { wholeFile: score, trusted, isRare } = scores;
  if (trusted) {
    // Certificates are stolen, but a header counts for nothing beside one.
    const isAlarm = score !== null && score >= thresholds.signed;
    return isAlarm ? { level: 'suspicious', basis: 'whole-file', score } : null;
  }
  const alarm = alarmOfUnsigned(scores, thresholds);
  return alarm && isRare ? { ...alarm, level: 'suspicious' } : alarm;
}

/** The measured share of ordinary programs of this kind that look at least as bad. */
export function falseAlarmRateOf(alarm: Alarm, kind: Kind, tails = CALIBRATION.tails): number {
  return tails[alarm.basis][kind].findLast(([score]) => score >= alarm.score)?.[1] ?? 0;
}

/** How often an ordinary container may reach each level by chance. */
const CHANCE_LIMITS = { suspicious: 0.05, malwareLike: 0.01 };

/**
 * What an alarm counts for among `peers` programs of its kind, itself included, by Bonferroni's
 * correction. Null where chance would explain it.
 */
export function levelAmong(
  peers: number,
  { level, falseAlarmRate }: { level: AlarmLevel; falseAlarmRate: number },
): AlarmLevel | null {
  const chance = peers > 1 ? falseAlarmRate * peers : 0;
  if (chance <= CHANCE_LIMITS.malwareLike) return level;
  return chance <= CHANCE_LIMITS.suspicious ? 'suspicious' : null;
}
