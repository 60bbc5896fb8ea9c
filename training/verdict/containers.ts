// Each of the corpus's packages as one container, judged by the scores of the programs in it.
import type { Calibration } from '../../src/checks/models/calibration.ts';
import { rollup } from 'd3-array';
import type { ProgramKind } from '../../src/formats/pe/kind.ts';
import type { AlarmLevel } from '../../src/verdict/codes.ts';
import { falseAlarmRateOf, levelAmong } from '../../src/verdict/scores.ts';

import { alarmIn, type Build } from './calibrate.ts';
import type { Case } from './cases.ts';

export interface Container {
  peers: Map<ProgramKind, number>;
  suspects: { kind: ProgramKind; level: AlarmLevel; falseAlarmRate: number }[];
}

export function containerOf(build: Build, members: Case[], calibration: Calibration): Container {
  return {
    peers: rollup(
      members,
      (same) => same.length,
      ({ kind }) => kind,
    ),
    suspects: members.flatMap((member) => {
      const { kind } = member;
      const alarm = alarmIn(build, member, calibration.thresholds);
      if (!alarm) return [];
      return {
        kind,
        level: alarm.level,
        falseAlarmRate: falseAlarmRateOf(alarm, kind, calibration.tails),
      };
    }),
  };
}

/** The level of one container that holds the members of all these. */
export function levelOfAll(...parts: Container[]): AlarmLevel | undefined {
  const peersOf = (kind: ProgramKind): number =>
    parts.reduce((sum, { peers }) => sum + (peers.get(kind) ?? 0), 0);
  const levels = parts
    .flatMap(({ suspects }) => suspects)
    .map((suspect) => levelAmong(peersOf(suspect.kind), suspect));
  return (['malware-like', 'suspicious'] as const).find((level) => levels.includes(level));
}
