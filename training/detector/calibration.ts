// The thresholds of the header detector's levels, and its error rates at them.
import type { Detection } from '../../src/checks/models/answers.ts';
import { hasGoHeader, type ProgramKind } from '../../src/formats/pe/kind.ts';
import { thresholdFor, weightedShare } from '../../src/lab/statistics/roc.ts';
import type { Sample } from './samples.ts';
import { stubLikeness } from './stub-like.ts';
import { weightedByGroup, weightedByRow, scaledTo, type Weighted } from './weights.ts';

export const KINDS: ProgramKind[] = ['gui-exe', 'console-exe', 'dotnet', 'dll'];
/** Tighter than the aims, since new publishers raise more false alarms than known ones. */
export const FALSE_ALARM_LIMITS = { suspicious: 0.02, malwareLike: 0.005 };
/** `suspicious` may go this far, if only then does it find half of the kind's malware. */
export const WIDEST_LIMIT = 0.03;

/** Scored by networks that did not train on its group. */
export type ScoredSample = Sample & { score: number };
export type Calibration = Record<ProgramKind, Detection['calibration']>;

/** The corpus and the tables' ordinary files count for half each. */
export function ordinaryFiles<Item extends Sample>(samples: Item[]): Weighted<Item>[] {
  const judged = samples.filter(({ origin, header }) => !origin?.stub && !hasGoHeader(header));
  return (['corpus', 'old-ordinary'] as const).flatMap((name) =>
    scaledTo(1, weightedByGroup(judged.filter(({ pool }) => pool === name))),
  );
}

function calibrateKind(
  samples: ScoredSample[],
  isStubLike: (sample: Sample) => boolean,
): Detection['calibration'] {
  const outOfFold = ordinaryFiles(samples.filter(({ part }) => part !== 'test'));
  const current = outOfFold.filter(({ pool }) => pool === 'corpus');
  // Easy old rows must not pay for false alarms on today's software.
  const keepingTo = (limit: number): number =>
    Math.max(thresholdFor(outOfFold, limit), thresholdFor(current, limit));
  const malwareLike = keepingTo(FALSE_ALARM_LIMITS.malwareLike);
  const ordinary = ordinaryFiles(samples);
  const today = ordinary.filter(({ pool }) => pool === 'corpus');
  // Only current malware that would be judged: older rows and stubs would flatter the figure.
  const malware = weightedByRow(
    samples.filter((row) => row.pool === 'bazaar' && !isStubLike(row) && !hasGoHeader(row.header)),
  );
  const known = malware.filter(({ part }) => part !== 'test');
  const candidates = [FALSE_ALARM_LIMITS.suspicious, WIDEST_LIMIT].map(keepingTo);
  const suspicious =
    candidates.find((from) => weightedShare(known, ({ score }) => score >= from) >= 0.5) ??
    candidates[0];
  const reaching = (threshold: number): number =>
    weightedShare(ordinary, ({ score }) => score >= threshold);
  return {
    thresholds: { suspicious, malwareLike },
    falseAlarms: { suspicious: reaching(suspicious), malwareLike: reaching(malwareLike) },
    ordinaryFiles: ordinary.length,
    current: { files: today.length, publishers: new Set(today.map(({ group }) => group)).size },
    missed: weightedShare(malware, ({ score }) => score < suspicious),
    malwareFiles: malware.length,
  };
}

/** Thresholds come from out-of-fold scores alone; the rates at them from the test rows too. */
export function calibrate(samples: ScoredSample[]): Calibration {
  const isStubLike = stubLikeness(samples);
  return Object.fromEntries(
    KINDS.map((name) => [
      name,
      calibrateKind(
        samples.filter(({ kind }) => kind === name),
        isStubLike,
      ),
    ]),
  ) as Calibration;
}
