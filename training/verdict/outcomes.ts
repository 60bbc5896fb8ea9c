// The whole verdict on each case, in a build with every download and in one with none.
import type { Finding } from '../../src/formats/finding.ts';
import { InputError } from '../../src/common/errors.ts';
import type { Checks } from '../../src/scan/checks.ts';
import { decide, isAlarm } from '../../src/verdict/decide.ts';
import type { Level } from '../../src/verdict/policy.ts';
import { findingFor, levelAmong } from '../../src/verdict/scores.ts';
import type { Case } from './cases.ts';
import { scanWith } from './scan.ts';

export const BUILDS = ['full', 'bare'] as const;
export type Build = (typeof BUILDS)[number];

export interface Outcome {
  level: Level;
  /** The share of ordinary programs that raise as strong an alarm. It is 0 where more than a score raised it. */
  falseAlarmRate: number;
}

export type Outcomes = Map<Case, Record<Build, Outcome>>;

const PACK_FINDINGS = ['pack-match', 'abused-certificate'];

function outcomeOf({ level, findings }: { level: Level; findings: Finding[] }): Outcome {
  return {
    level,
    falseAlarmRate: Math.min(
      ...findings.filter(isAlarm).map(({ falseAlarmRate = 0 }) => falseAlarmRate),
    ),
  };
}

async function judge(
  { scores, findings, gaps, entry }: Case,
  build: Build,
  full: Checks,
): Promise<Outcome> {
  const isFull = build === 'full';
  // The files inside are judged by the new thresholds too, so a program that has any is scanned again.
  if (findings.some(({ code }) => code === 'holds')) {
    const bare = {
      judge: full.judge,
      resemble: full.resemble,
      contentModel: async () => null,
      wholeFileModel: () => Promise.reject(new InputError('')),
    };
    const report = await scanWith(entry, isFull ? full : bare);
    return outcomeOf({ ...report.verdict, findings: report.findings });
  }
  const judged = findingFor(isFull ? scores : { ...scores, wholeFile: null });
  const others = findings.filter(({ code }) => isFull || !PACK_FINDINGS.includes(code));
  return outcomeOf(decide(judged ? [judged, ...others] : others, gaps));
}

export async function judgeAll(cases: Case[], checks: Checks): Promise<Outcomes> {
  const outcomes: Outcomes = new Map();
  for (const one of cases)
    outcomes.set(one, {
      full: await judge(one, 'full', checks),
      bare: await judge(one, 'bare', checks),
    });
  return outcomes;
}

/** The level of an unsigned container that holds these programs and nothing else. */
export function levelOfContainer(members: Case[], build: Build, outcomes: Outcomes): Level {
  const levels = members.map((member): Level => {
    const { level, falseAlarmRate } = outcomes.get(member)![build];
    if (level === 'no-signs' || level === 'not-assessed') return level;
    const peers = members.filter(({ scores }) => scores.kind === member.scores.kind).length;
    return levelAmong(peers, { level, falseAlarmRate }) ?? 'not-assessed';
  });
  return (
    (['malware-like', 'suspicious', 'not-assessed'] as const).find((level) =>
      levels.includes(level),
    ) ?? 'no-signs'
  );
}
