// Counts the files inside a file, and turns what it inherits from them into findings of its own.
import type { Facts, Finding, Gap } from '../formats/finding.ts';
import { headerVector } from '../formats/pe/header-vector.ts';
import type { Headers } from '../formats/pe/headers.ts';
import { kindOf, type ProgramKind } from '../formats/pe/kind.ts';
import type { AlarmLevel, ContentCounts, InnerFile, Subject } from './codes.ts';
import { isAlarm, isInherited, ruleFor, weightOf } from './decide.ts';
import type { Level } from './policy.ts';
import { levelAmong } from './scores.ts';

const MAX_SUSPECTS = 64;

/** The parts of a report that its container needs. */
export interface JudgedFile {
  file: Subject;
  verdict: { level: Level };
  findings: Finding[];
  gaps: Gap[];
  pe?: Headers | null;
  facts?: Facts;
}

interface Suspect {
  inner: InnerFile;
  level: AlarmLevel;
  /** Null if it is no program. */
  kind: ProgramKind | null;
  hasWarning: boolean;
  /** It counts even inside a file that the user has marked as good. */
  isFirm: boolean;
  /** 0 where the alarm rests on more than a score. */
  falseAlarmRate: number;
}

/** All the files below one, at any depth, in a size that does not grow with their number. */
export interface Contents {
  counts: ContentCounts;
  /** An alarm is weighed against the programs of its own kind, so libraries cannot hide an EXE. */
  peers: Record<ProgramKind, number>;
  /** The worst first. */
  suspects: Suspect[];
  hasFailure: boolean;
  firstUnexamined?: InnerFile;
  firstUndecided?: InnerFile;
}

export function noContents(): Contents {
  return {
    // prettier-ignore
    counts: { files: 0, bodies: 0, unlocked: 0, programs: 0, active: 0, unknown: 0, flagged: 0, unexamined: 0, undecided: 0 },
    peers: { 'gui-exe': 0, 'console-exe': 0, dotnet: 0, dll: 0 },
    suspects: [],
    hasFailure: false,
  };
}

const has = (findings: Finding[], wanted: Finding['code']): boolean =>
  findings.some(({ code }) => code === wanted);

const isData = (finding: Finding): boolean =>
  finding.code === 'inert' || weightOf(finding) === 'data';

const kindIn = ({ pe }: JudgedFile): ProgramKind | null => (pe ? kindOf(headerVector(pe)) : null);

function innerFile({ file }: JudgedFile, worded: Finding | Gap): InnerFile {
  const { name, parent, format, type, role, isBody } = file;
  const lead = { ...worded, message: undefined };
  return { name, parent, format, type, role, isBody, lead };
}

function suspectsOf(child: JudgedFile): Suspect[] {
  const alarms = child.findings.filter(isInherited).filter(isAlarm);
  if (alarms.length === 0) return [];
  const weights = alarms.map(weightOf);
  return [
    {
      inner: innerFile(child, alarms[0]),
      level: weights.includes('malware-like') ? 'malware-like' : 'suspicious',
      kind: kindIn(child),
      hasWarning: weights.includes('warning'),
      isFirm: alarms.some((alarm) => !ruleFor(alarm).overriddenBy?.includes('marked-good')),
      falseAlarmRate: Math.min(...alarms.map(({ falseAlarmRate = 0 }) => falseAlarmRate)),
    },
  ];
}

/** The suspects that a container passes on, given its own findings. */
function standingSuspects({ suspects }: Contents, own: Finding[]): Suspect[] {
  return has(own, 'known-good') ? suspects.filter(({ isFirm }) => isFirm) : suspects;
}

function worstFirst(a: Suspect, b: Suspect): number {
  return (
    Number(b.isFirm) - Number(a.isFirm) ||
    a.falseAlarmRate - b.falseAlarmRate ||
    Number(b.hasWarning) - Number(a.hasWarning) ||
    Number(b.level === 'malware-like') - Number(a.level === 'malware-like')
  );
}

/** Counts a finished child, with `below`, the contents that it was judged on. */
export function addChild(contents: Contents, child: JudgedFile, below: Contents): void {
  const { file, verdict, findings, gaps } = child;
  const { counts } = contents;
  const count = (key: keyof ContentCounts, isOne: boolean): void => {
    counts[key] += Number(isOne) + below.counts[key];
  };
  count('files', !file.isBody);
  count('bodies', Boolean(file.isBody));
  const isLocked = [...gaps, below.firstUnexamined?.lead].some((gap) => gap?.code === 'locked');
  count(
    'unlocked',
    (Boolean(child.facts?.archive?.encrypted) || has(findings, 'document-unlocked')) && !isLocked,
  );
  count('programs', ['pe', 'elf', 'macho'].includes(file.format));
  const isOpenArchive = ['archive', 'package'].includes(file.role) && has(findings, 'container');
  count('active', !isOpenArchive && !file.isBody && !findings.some(isData));
  count('unknown', has(findings, 'unknown-data'));
  const ownKind = kindIn(child);
  for (const kind of Object.keys(contents.peers) as ProgramKind[]) {
    contents.peers[kind] += Number(kind === ownKind) + below.peers[kind];
  }

  const own = suspectsOf(child);
  // A child that was cleared, for example by its signature, passes on no suspects from inside it.
  const deeper = verdict.level === 'no-signs' ? [] : standingSuspects(below, findings);
  counts.flagged += own.length + (deeper.length > 0 ? below.counts.flagged : 0);
  contents.suspects = [...contents.suspects, ...own, ...deeper]
    .sort(worstFirst)
    .slice(0, MAX_SUSPECTS);

  const gap = gaps.find(isInherited);
  count('unexamined', gap !== undefined);
  contents.hasFailure ||= gaps.some(({ failed }) => failed);
  contents.firstUnexamined ??= gap ? innerFile(child, gap) : below.firstUnexamined;

  if (verdict.level !== 'not-assessed' || gaps.length > 0) return;
  const doubts = findings.filter(isInherited);
  count('undecided', doubts.length > 0);
  contents.firstUndecided ??= doubts[0] ? innerFile(child, doubts[0]) : below.firstUndecided;
}

function alarmsFrom({ suspects, peers, counts }: Contents): Finding[] {
  if (suspects.length === 0) return [];
  const { flagged, programs } = counts;
  const counted = suspects.flatMap((suspect) => {
    const level = levelAmong(suspect.kind ? peers[suspect.kind] : 1, suspect);
    return level ? [{ ...suspect, level }] : [];
  });
  if (counted.length === 0) {
    return [{ code: 'holds-unusual', inner: suspects[0].inner, flagged, programs }];
  }
  const blame = (suspect: Suspect | undefined, level: AlarmLevel | 'warning'): Finding[] =>
    suspect
      ? [{ code: 'holds-alarm', level, inner: suspect.inner, flagged, isFirm: suspect.isFirm }]
      : [];
  const gravest = [
    ...blame(
      counted.find(({ hasWarning }) => hasWarning),
      'warning',
    ),
    ...blame(
      counted.find(({ level }) => level === 'malware-like'),
      'malware-like',
    ),
  ];
  // The first suspect is firm if any is, and must remain when a mark overrides the others.
  const isFirstNeeded =
    counted[0].isFirm && !gravest.some((alarm) => 'isFirm' in alarm && alarm.isFirm);
  return [
    ...gravest,
    ...(gravest.length === 0 || isFirstNeeded ? blame(counted[0], 'suspicious') : []),
  ];
}

/** What the files inside add to the evidence on the file that contains them. */
export function weighContents(
  contents: Contents,
  own: Finding[],
  isAttachment = false,
): { findings: Finding[]; gaps: Gap[] } {
  const { counts, firstUndecided, firstUnexamined, hasFailure } = contents;
  const { files, active, unknown } = counts;
  const findings = alarmsFrom(contents);
  if (files > 0) findings.push({ code: 'holds', ...counts });
  if (firstUndecided) {
    findings.push({ code: 'holds-undecided', inner: firstUndecided, count: counts.undecided });
  }
  const hasOnlyUnknownData = active === 0 && unknown > 0;
  if (has(own, 'container') && (files === 0 || hasOnlyUnknownData)) {
    findings.push({ code: 'holds-nothing-known', files });
  }

  const gaps: Gap[] = [];
  // Whoever gets an e-mail is meant to open its attachments.
  if (isAttachment && (has(own, 'unknown-data') || hasOnlyUnknownData)) {
    gaps.push({ code: 'unknown-attachment' });
  }
  if (firstUnexamined) {
    const count = counts.unexamined;
    gaps.push({ code: 'holds-unexamined', inner: firstUnexamined, count, failed: hasFailure });
  }
  return { findings, gaps };
}
