// Each of the corpus's packages as one container, judged by the scores of the programs in it.
import { rollup } from 'd3-array';
import {
  falseAlarmRateOf,
  levelAmong,
  type AlarmLevel,
  type Calibration,
} from '../../src/checks/models/alarm.ts';
import type { Kind } from '../../src/report/report.ts';
import { alarmIn, type Build } from './calibrate.ts';
import type { Case } from './cases.ts';

export interface Container {
  peers: Map<Kind, number>;
  suspects: { kind: Kind; level: AlarmLevel; falseAlarmRate: number }[];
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
  const peersOf = (kind: Kind): number =>
    parts.reduce((sum, { peers }) => sum + (peers.get(kind) ?? 0), 0);
  const levels = parts
    .flatMap(({ suspects }) => suspects)
    .map((suspect) => levelAmong(peersOf(suspect.kind), suspect));
  return (['malware-like', 'suspicious'] as const).find((level) => levels.includes(level));
}
