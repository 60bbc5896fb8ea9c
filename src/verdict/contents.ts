// How a file answers for those inside it: their verdicts are tallied, and become its findings.
import { levelAmong, type AlarmLevel } from '../checks/models/alarm.ts';
import { headerVector } from '../features/header-vector.ts';
import { kindOf } from '../formats/pe/kind.ts';
import type { Kind, Report } from '../report/report.ts';
import { isAlarm, isPlainData } from './decide.ts';
import type { Finding, Gap } from './finding.ts';
import { isKnownGood, outlastsGoodMark } from './known-good.ts';

const MAX_SUSPECTS = 64;
const GRAVITY = ['suspicious', 'malware-like'];

/** A file inside, with the sentences that its own report gives. */
export interface Quote {
  name: string;
  headline: string;
  explanation: string;
  advice: string;
}

interface Suspect extends Quote {
  level: AlarmLevel;
  /** Null if it is no program. */
  kind: Kind | null;
  warned: boolean;
  /** It counts even inside a file that the user has marked as good. */
  firm: boolean;
  /** 0 where the alarm rests on more than a score. */
  falseAlarmRate: number;
}

/** All the files below one, at any depth, in a size that does not grow with their number. */
export interface Contents {
  files: number;
  programs: number;
  /** An alarm is weighed against the programs of its own kind, so libraries cannot hide an EXE. */
  peers: Record<Kind, number>;
  /** Those that can run, or can hold what does. An archive that was opened counts by its files. */
  active: number;
  /** Data of no known kind. */
  unknown: number;
  flagged: number;
  /** The worst first. */
  suspects: Suspect[];
  unexamined: { count: number; failed: boolean; first?: Quote };
  /** `trivial` counts those of them that can do next to nothing. */
  undecided: { count: number; trivial: number; first?: Quote };
}

export function noContents(): Contents {
  const counts = { files: 0, programs: 0, active: 0, unknown: 0, flagged: 0 };
  return {
    ...counts,
    peers: { 'gui-exe': 0, 'console-exe': 0, dotnet: 0, dll: 0 },
    suspects: [],
    unexamined: { count: 0, failed: false },
    undecided: { count: 0, trivial: 0 },
  };
}

const isOwn = ({ code }: Finding | Gap): boolean => !code.startsWith('holds');

const kindIn = ({ pe }: Report): Kind | null => (pe ? kindOf(headerVector(pe)) : null);

function quoteOf({ file, verdict: { headline, explanation, advice } }: Report): Quote {
  return { name: file.name, headline, explanation, advice };
}

function suspectsOf(report: Report): Suspect[] {
  const alarms = report.findings.filter(isOwn).filter(isAlarm);
  if (alarms.length === 0) return [];
  const has = (severity: string): boolean => alarms.some((alarm) => alarm.severity === severity);
  return [
    {
      ...quoteOf(report),
      level: has('malware-like') ? 'malware-like' : 'suspicious',
      kind: kindIn(report),
      warned: has('warning'),
      firm: alarms.some(outlastsGoodMark),
      falseAlarmRate: Math.min(...alarms.map(({ falseAlarmRate = 0 }) => falseAlarmRate)),
    },
  ];
}

function unanswered({ suspects }: Contents, own: Finding[]): Suspect[] {
  return isKnownGood(own) ? suspects.filter(({ firm }) => firm) : suspects;
}

function worstFirst(a: Suspect, b: Suspect): number {
  return (
    Number(b.firm) - Number(a.firm) ||
    a.falseAlarmRate - b.falseAlarmRate ||
    Number(b.warned) - Number(a.warned) ||
    GRAVITY.indexOf(b.level) - GRAVITY.indexOf(a.level)
  );
}

/** Counts a finished child, with `below`, the contents that it was judged on. */
export function addChild(contents: Contents, child: Report, below: Contents): void {
  const { file, verdict, findings, gaps } = child;
  contents.files += 1 + below.files;
  contents.programs += Number(file.format === 'pe') + below.programs;
  const ownKind = kindIn(child);
  for (const kind of Object.keys(contents.peers) as Kind[]) {
    contents.peers[kind] += Number(kind === ownKind) + below.peers[kind];
  }
  const isOpenArchive =
    file.role === 'archive' && findings.some(({ code }) => code === 'container');
  contents.active += Number(!isOpenArchive && !findings.some(isPlainData)) + below.active;
  contents.unknown += Number(findings.some(({ code }) => code === 'unknown-data')) + below.unknown;

  const own = suspectsOf(child);
  // What the child's publisher has answered for does not come up again.
  const inherited = verdict.level === 'no-signs' ? [] : unanswered(below, findings);
  contents.flagged += own.length + (inherited.length > 0 ? below.flagged : 0);
  contents.suspects = [...contents.suspects, ...own, ...inherited]
    .sort(worstFirst)
    .slice(0, MAX_SUSPECTS);

  const { unexamined, undecided } = contents;
  const gap = gaps.find(isOwn);
  unexamined.count += Number(gap !== undefined) + below.unexamined.count;
  unexamined.failed ||= gaps.some(({ failed }) => failed);
  unexamined.first ??= gap
    ? { ...quoteOf(child), explanation: gap.message }
    : below.unexamined.first;

  if (verdict.level !== 'not-assessed' || gaps.length > 0) return;
  // What is named as a program and is none may be a damaged one, or an encrypted one.
  const doubts = findings.filter(
    (finding) =>
      isOwn(finding) && (finding.severity === 'undecided' || finding.code === 'not-a-program'),
  );
  const isOwnDoubt = doubts.length > 0;
  const isTrivial = isOwnDoubt && doubts.every(({ code }) => code === 'trivial');
  undecided.trivial += Number(isTrivial) + below.undecided.trivial;
  undecided.count += Number(isOwnDoubt) + below.undecided.count;
  undecided.first ??= isOwnDoubt ? quoteOf(child) : below.undecided.first;
}

function alarmsFrom({ suspects, programs, peers, flagged }: Contents): Finding[] {
  if (suspects.length === 0) return [];
  const telling = suspects.flatMap((suspect) => {
    const level = levelAmong(suspect.kind ? peers[suspect.kind] : 1, suspect);
    return level ? [{ ...suspect, level }] : [];
  });
  if (telling.length === 0) {
    return [
      { code: 'holds-unusual', severity: 'undecided', inner: suspects[0], flagged, programs },
    ];
  }
  const warned = telling.find((suspect) => suspect.warned);
  const gravest = telling.find(({ level }) => level === 'malware-like');
  const blame = (inner: Suspect, severity: Finding['severity']): Finding => {
    const { name, headline, explanation, advice } = inner;
    return {
      code: 'holds-alarm',
      severity,
      inner: { name, headline, explanation, advice },
      flagged,
    };
  };
  return [
    ...(warned ? [blame(warned, 'warning')] : []),
    ...(gravest ? [blame(gravest, 'malware-like')] : []),
    ...(warned || gravest ? [] : [blame(telling[0], 'suspicious')]),
  ];
}

/** What the files inside add to the evidence on the one that holds them. */
export function weighContents(
  contents: Contents,
  own: Finding[],
): { findings: Finding[]; gaps: Gap[] } {
  const { files, programs, active, unknown, flagged, unexamined, undecided } = contents;
  const findings = alarmsFrom({ ...contents, suspects: unanswered(contents, own) });
  if (files > 0)
    findings.push({
      code: 'holds',
      severity: 'info',
      files,
      programs,
      active,
      unknown,
      flagged,
      unexamined: unexamined.count,
      undecided: undecided.count,
    });
  if (undecided.first) {
    const { first: inner, count } = undecided;
    findings.push({ code: 'holds-undecided', severity: 'undecided', inner, count });
  }
  if (
    own.some(({ code }) => code === 'container') &&
    active === 0 &&
    (files === 0 || unknown > 0)
  ) {
    findings.push({ code: 'holds-nothing-known', severity: 'undecided', files });
  }
  const { first: inner, count, failed } = unexamined;
  return { findings, gaps: inner ? [{ code: 'holds-unexamined', inner, count, failed }] : [] };
}
