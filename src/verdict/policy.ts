// Everything that decides a verdict, as data. docs/verdict.md says the same in words.
import type { Detection } from '../checks/models/answers.ts';
import type { Thresholds } from '../checks/models/calibration.ts';
import type { Finding, Gap } from '../formats/finding.ts';
import type { JavaCan } from '../formats/java/codes.ts';
import type { ProgramKind, UntrainedTarget } from '../formats/pe/kind.ts';
import type { AlarmLevel, ContentCounts, Support } from './codes.ts';

export type Level = 'malware-like' | 'suspicious' | 'no-signs' | 'not-assessed';

/** What a finding counts for, as a report states it. */
export type Severity = 'clear' | 'info' | 'undecided' | 'suspicious' | 'warning' | 'malware-like';

/**
 * What a finding or gap can count for. Of those that a file has, the first here gives its level.
 * A file that has none with a level is `not-assessed`.
 */
// prettier-ignore
export const WEIGHTS = {
  'malware-like': { level: 'malware-like', severity: 'malware-like', inherited: true },
  // A fact and not an estimate. It has an exit code of its own.
  warning:        { level: 'suspicious',   severity: 'warning',      inherited: true },
  suspicious:     { level: 'suspicious',   severity: 'suspicious',   inherited: true },
  gap:            { level: 'not-assessed', severity: null,           inherited: true },
  // The user or a publisher answers for what the checks cannot tell, but not for what they missed.
  vouched:        { level: 'no-signs',     severity: 'clear',        inherited: false },
  undecided:      { level: 'not-assessed', severity: 'undecided',    inherited: true },
  // The file is empty, or is data of a kind that no check reads.
  data:           { level: 'not-assessed', severity: 'info',         inherited: false },
  // A check that suits this kind of file read it, and found nothing.
  clear:          { level: 'no-signs',     severity: 'clear',        inherited: false },
  info:           { level: null,           severity: 'info',         inherited: false },
} as const satisfies Record<string, { level: Level | null; severity: Severity | null; inherited: boolean }>;

export type Weight = keyof typeof WEIGHTS;

/** Why a finding counts only as `info`. The report records it as `overriddenBy`. */
export type Override = 'marked-good' | 'cut-short' | 'contents-pending' | 'contents-inert';

type Item = Finding | Gap;

export type PolicyRule = {
  [Code in Item['code']]: {
    code: Code;
    /** Of several rules for one code, the first whose condition holds applies. */
    when?(item: Extract<Item, { code: Code }>): boolean;
    weight: Weight;
    overriddenBy?: Override[];
    /** Whether the file that contains this one takes it over, where that is not as its weight says. */
    inherited?: boolean;
  };
}[Item['code']];

/** For a finding that is only an estimate. Any other stands even in a file that is marked as good. */
const ESTIMATE: Override[] = ['marked-good'];
/** For a model's score, which also needs a complete file. */
const SCORE: Override[] = ['cut-short', ...ESTIMATE];

const isGrave = (found: { isGrave?: boolean }): boolean => found.isGrave === true;
const isAlarm = (found: { isAlarm: boolean }): boolean => found.isAlarm;
type PackMatch = Extract<Finding, { code: 'pack-match' }>;
/** On Linux and macOS, the system's own packages include tools that attackers use too, such as socat. */
const isAdminTool = ({ kind, isForUnix }: PackMatch): boolean => kind === 'tool' && isForUnix;
/** A generated rule for a family that nobody has named. */
const isUnnamed = ({ kind, family }: PackMatch): boolean => kind === 'generated' && family === null;
/** It can run code that was not checked, or it names a site. */
const reachesFar = ({ abilities, hosts }: JavaCan): boolean =>
  hosts.length > 0 || abilities.some((ability) => ability !== 'delete');
const isMalwareLike = (found: { level: string }): boolean => found.level === 'malware-like';

/**
 * Each rule outranks those below it: the first that applies to a file leads its answer. The `holds`
 * codes sum up the files inside, whose own findings are inherited in their place.
 */
// prettier-ignore
export const POLICY: PolicyRule[] = [
  { code: 'known-bad', weight: 'malware-like' },

  { code: 'checksum-mismatch', weight: 'warning' },
  { code: 'disguise', weight: 'warning' },
  { code: 'rule-match', weight: 'warning' },
  { code: 'broken-signature', weight: 'warning' },
  { code: 'holds-alarm', when: ({ level }) => level === 'warning', weight: 'warning', inherited: false },

  // The packs were vetted on programs only, and an article on malware may quote all that a rule seeks.
  { code: 'pack-match', when: ({ kind, isProgram }) => kind === 'malware' && isProgram, weight: 'malware-like' },
  { code: 'whole-file-alarm', when: isMalwareLike, weight: 'malware-like', overriddenBy: SCORE },
  { code: 'script-hides', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'shortcut-command', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'document-macro', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'document-command', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'command', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'behaviours', when: isGrave, weight: 'malware-like', overriddenBy: ESTIMATE },
  { code: 'holds-alarm', when: (alarm) => isMalwareLike(alarm) && alarm.isFirm, weight: 'malware-like', inherited: false },
  { code: 'holds-alarm', when: isMalwareLike, weight: 'malware-like', overriddenBy: ESTIMATE, inherited: false },

  { code: 'pack-match', when: ({ kind }) => kind === 'malware', weight: 'suspicious' },
  { code: 'pack-match', when: (match) => !isAdminTool(match) && !isUnnamed(match), weight: 'suspicious', overriddenBy: ESTIMATE },
  // The list also has certificates that were stolen from honest firms, whose own programs bear them too.
  { code: 'abused-certificate', weight: 'suspicious' },
  { code: 'whole-file-alarm', weight: 'suspicious', overriddenBy: SCORE },
  { code: 'header-alarm', weight: 'suspicious', overriddenBy: SCORE },
  { code: 'script-steals', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'package-runs', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'java-steals', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'java-hides', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'script-hides', when: ({ onlyUnpacks }) => !onlyUnpacks, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'mail-forged', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'sender-imitates', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'sender-poses', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'command', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'registry-changes', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'script-scrambled', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'script-downloader', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'shortcut-command', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'shortcut-remote', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'shortcut-handler', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'shortcut-disguised', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-smuggles', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-saves-code', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-takes-password', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-starts-programs', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-copies-command', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-redirects', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'page-loads-code', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-macro', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-command', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-remote', when: isAlarm, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-handler', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-program', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'document-trick', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'behaviours', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'link-misleads', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'link-runs', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'setup-wipes', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'pdf-alarm', weight: 'suspicious', overriddenBy: SCORE },
  { code: 'elf-alarm', weight: 'suspicious', overriddenBy: SCORE },
  // A signed original is very similar to a tampered copy of it, so the likeness does not count.
  { code: 'like-bad', when: ({ isSigned }) => !isSigned, weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'padded-member', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'holds-alarm', when: ({ isFirm }) => isFirm, weight: 'suspicious', inherited: false },
  { code: 'holds-alarm', weight: 'suspicious', overriddenBy: ESTIMATE, inherited: false },
  { code: 'mail-gives-password', weight: 'suspicious', overriddenBy: ESTIMATE },
  { code: 'script-hides', weight: 'suspicious', overriddenBy: [...ESTIMATE, 'contents-pending', 'contents-inert'] },

  { code: 'known-good', weight: 'vouched' },
  { code: 'trusted-signature', weight: 'vouched' },

  { code: 'stopped', weight: 'gap' },
  { code: 'unreadable', weight: 'gap' },
  { code: 'rules-skipped', weight: 'gap' },
  { code: 'packs-failed', weight: 'gap' },
  { code: 'certificate-unchecked', weight: 'gap' },
  { code: 'split-archive', weight: 'gap' },
  { code: 'truncated', weight: 'gap' },
  { code: 'zero-filled', weight: 'gap' },
  { code: 'packed', weight: 'gap' },
  { code: 'no-detector', weight: 'gap' },
  { code: 'locked', weight: 'gap' },
  { code: 'old-encryption', weight: 'gap' },
  { code: 'unsupported', weight: 'gap' },
  { code: 'unknown-version', weight: 'gap' },
  { code: 'unknown-compression', weight: 'gap' },
  { code: 'unknown-attachment', weight: 'gap' },
  { code: 'mail-envelope', weight: 'gap' },
  { code: 'oversized', weight: 'gap' },
  { code: 'expansion', weight: 'gap' },
  { code: 'limit', weight: 'gap' },
  { code: 'damaged', weight: 'gap' },
  { code: 'table-cut', weight: 'gap' },
  { code: 'escaping-names', weight: 'gap' },
  { code: 'two-names', weight: 'gap' },
  { code: 'archive-links', weight: 'gap' },
  { code: 'orders-unread', weight: 'gap' },
  { code: 'files-elsewhere', weight: 'gap' },
  { code: 'onenote-pages', weight: 'gap' },
  { code: 'compiled-macro', weight: 'gap' },
  { code: 'beside-signature', weight: 'gap' },
  { code: 'library-unchecked', weight: 'gap' },
  { code: 'payload-unread', weight: 'gap' },
  { code: 'unexplained-overlay', weight: 'gap' },
  { code: 'trailing-data', weight: 'gap' },
  { code: 'holds-unexamined', weight: 'gap', inherited: false },
  { code: 'unrepeated', weight: 'gap' },
  { code: 'unfinished', weight: 'gap' },

  { code: 'pack-match', when: isAdminTool, weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'package-runs', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'extension-can', when: ({ isBroad }) => isBroad, weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'java-can', when: reachesFar, weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'upx-changed', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'untrained-target', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'models-disagree', weight: 'undecided', overriddenBy: SCORE },
  { code: 'whole-file-doubt', weight: 'undecided', overriddenBy: SCORE },
  { code: 'header-doubt', weight: 'undecided', overriddenBy: SCORE },
  { code: 'header-weak', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'header-fixed', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'script-scrambled', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'command', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'registry-changes', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'script-reaches-out', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'script-names-site', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'script-indirect', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'shortcut-command', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'shortcut-to-program', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-smuggles', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-saves-code', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-asks-password', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-copies-command', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-redirects', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'page-loads-code', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'document-macro', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'document-command', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'mail-doubted', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'qr-unread', when: ({ isMailed }) => isMailed, weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'setup-redirects-sites', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'pdf-doubt', weight: 'undecided', overriddenBy: SCORE },
  { code: 'elf-doubt', weight: 'undecided', overriddenBy: SCORE },
  { code: 'msi-transforms', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'setup-code', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'python-bytecode', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'library-code', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'files-beside', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'fetches-more', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'nsis-runs-memory', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'nsis-makes-code', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'behaviours-unclear', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'runs-commands', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'launcher', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'no-model', weight: 'undecided', overriddenBy: ESTIMATE },
  { code: 'holds-unusual', weight: 'undecided', overriddenBy: ESTIMATE, inherited: false },
  { code: 'holds-undecided', weight: 'undecided', overriddenBy: ESTIMATE, inherited: false },
  { code: 'holds-nothing-known', weight: 'undecided', overriddenBy: ESTIMATE, inherited: false },

  // What is named as a program and is none may be a damaged one, or an encrypted one.
  { code: 'not-a-program', weight: 'data', inherited: true },
  { code: 'unknown-data', weight: 'data' },
  { code: 'empty', weight: 'data' },

  { code: 'whole-file-clear', weight: 'clear', overriddenBy: ['cut-short'] },
  { code: 'header-clear', weight: 'clear', overriddenBy: ['cut-short'] },
  { code: 'elf-clear', weight: 'clear', overriddenBy: ['cut-short'] },
  { code: 'package-plain', weight: 'clear' },
  { code: 'extension-can', weight: 'clear' },
  { code: 'java-can', weight: 'clear' },
  { code: 'script-plain', weight: 'clear' },
  { code: 'shortcut-plain', weight: 'clear' },
  { code: 'page-plain', weight: 'clear' },
  { code: 'document-plain', weight: 'clear' },
  { code: 'document-unlocked', weight: 'clear' },
  { code: 'mail-plain', weight: 'clear' },
  { code: 'calendar-plain', weight: 'clear' },
  { code: 'registry-plain', weight: 'clear' },
  { code: 'link-plain', weight: 'clear' },
  { code: 'inert', weight: 'clear' },
  { code: 'container', weight: 'clear' },

  { code: 'checksum-match', weight: 'info' },
  { code: 'checksum-unusable', weight: 'info' },
  { code: 'native-can', weight: 'info' },
  { code: 'wrong-name', weight: 'info' },
  { code: 'pack-match', weight: 'info' },
  { code: 'header-outweighed', weight: 'info' },
  { code: 'no-whole-file-model', weight: 'info' },
  { code: 'document-remote', weight: 'info' },
  { code: 'qr-code', weight: 'info' },
  { code: 'mail-links', weight: 'info' },
  { code: 'qr-unread', weight: 'info' },
  { code: 'nsis-script', weight: 'info' },
  { code: 'upx-unpacked', weight: 'info' },
  { code: 'behaviour', weight: 'info' },
  { code: 'untrusted-signature', weight: 'info' },
  { code: 'good-mark-outweighed', weight: 'info' },
  { code: 'like-bad', weight: 'info' },
  { code: 'like-good', weight: 'info' },
  { code: 'unlisted-member', weight: 'info' },
  { code: 'signed-runtime', weight: 'info' },
  { code: 'holds', weight: 'info', inherited: false },
];

/** A file's evidence, before anything is overridden. */
export interface Circumstances {
  has(code: Item['code']): boolean;
  gaps: Gap[];
  /** Absent if no file was found in it. */
  contents?: ContentCounts;
  isProvisional: boolean;
}

/** When each override applies. */
export const OVERRIDES: Record<Override, (file: Circumstances) => boolean> = {
  'marked-good': ({ has }) => has('known-good'),
  // The models learned from whole files.
  'cut-short': ({ has, gaps }) =>
    has('zero-filled') || gaps.some((gap) => gap.code === 'truncated' && !gap.lacksOnlySignature),
  'contents-pending': ({ has, isProvisional }) => isProvisional || has('stopped'),
  // All that it contains was read, and is only texts, pictures and the like.
  'contents-inert': ({ contents }) =>
    contents !== undefined && contents.active + contents.unknown + contents.unexamined === 0,
};

/** Whether the outcome is `error`, unless an alarm outranks that. */
export function isFailure(findings: Finding[], gaps: Gap[]): boolean {
  // That a file which is cut short has unreadable parts is no failure of its own.
  const isCut = gaps.some(({ code }) => code === 'truncated');
  return (
    gaps.some(({ code, failed }) => failed && !(isCut && code === 'holds-unexamined')) ||
    findings.some((finding) => finding.code === 'checksum-unusable' && finding.isRequired)
  );
}

/**
 * What a score's alarm counts for in a container, by the chance that one of that many ordinary
 * programs of its kind scores as high. Beyond the last row it becomes `holds-unusual`.
 */
export const AMONG_MANY: { maxChance: number; atMost: AlarmLevel }[] = [
  { maxChance: 0.01, atMost: 'malware-like' },
  { maxChance: 0.05, atMost: 'suspicious' },
];

/** By format. The first row that a file's score reaches gives its finding. src/checks/models/card.md has their sources. */
export const CONTENT_SCORES = {
  pdf: [
    { from: 0.9818, code: 'pdf-alarm' },
    { from: 0.413, code: 'pdf-doubt' },
  ],
  elf: [
    { from: 0.9958, code: 'elf-alarm' },
    { from: 0.9, code: 'elf-doubt' },
    { from: 0, code: 'elf-clear' },
  ],
} as const;

/** For a PDF that has no link and does nothing. Small, simple ones score anywhere, so a score counts for one step less. */
export const PLAIN_PDF_SCORES = [{ from: CONTENT_SCORES.pdf[0].from, code: 'pdf-doubt' }] as const;

/** An e-mail takes these over from its text as its own. It also takes `qr-code` from its pictures. */
export const FROM_A_BODY: Finding['code'][] = ['link-misleads', 'qr-code', 'qr-unread'];

/** A behaviour is rare if fewer ordinary programs show it. */
export const RARE_BEHAVIOUR = 0.01;

/** What the two models say of a program. */
export interface Scores {
  kind: ProgramKind;
  toolchain?: string;
  /** Null where the header tells nothing: in a stock stub, UPX, a Go program or an untrained target. */
  header: Detection | null;
  /** Null without the whole-file model. */
  wholeFile: number | null;
  trusted: boolean;
  support: Support[];
  /** Its header tells nothing or its toolchain is rare, so too few like it have been measured. */
  isRare: boolean;
  target: UntrainedTarget | null;
  isStub: boolean;
  isPacked: boolean;
  /** It is packed with UPX, and the program inside is judged in its place. */
  isUnpacked: boolean;
  hasHeaderModel: boolean;
}

/** The models met these mostly in malware, so that even their hello-worlds score high. */
export const RARE_TOOLCHAINS = ['Go', 'Nim', 'Zig'];
/** A header model that misses more of a kind's malware than this cannot clear that kind. */
const MAX_MISSED = 0.5;

const headerAlarms = ({ header }: Scores): boolean =>
  header !== null && header.level !== 'no-signs';
const headerIsGrave = ({ header }: Scores): boolean => header?.level === 'malware-like';
const reaches = ({ wholeFile }: Scores, threshold: number): boolean =>
  wholeFile !== null && wholeFile >= threshold;

const headerClears = ({ header }: Scores): boolean =>
  header?.level === 'no-signs' && header.calibration.missed <= MAX_MISSED;
/** At most 1% of ordinary programs of its toolchain score as high. */
const standsAlone = (scores: Scores, { alone }: Thresholds): boolean =>
  reaches(
    scores,
    scores.kind === 'dll' ? alone.dll : (alone.toolchains[scores.toolchain ?? ''] ?? alone.other),
  );

/** The first row that applies gives the scores' alarm, or says that there is none. */
// prettier-ignore
export const SCORE_ALARMS: { when(scores: Scores, from: Thresholds): boolean; level: AlarmLevel | null }[] = [
  { when: (scores) => scores.isUnpacked, level: null },
  // A stock stub often scores high whatever it carries. Only one that was changed scores this high.
  { when: (scores, from) => scores.isStub && !reaches(scores, from.malwareLike), level: null },
  // With a trusted signature the header is ignored. A very high score still counts, as certificates get stolen.
  { when: (scores, from) => scores.trusted && reaches(scores, from.signed) && standsAlone(scores, from), level: 'suspicious' },
  { when: (scores) => scores.trusted, level: null },
  { when: (scores) => scores.wholeFile === null && (headerIsGrave(scores) || (headerAlarms(scores) && scores.support.length > 1)), level: 'suspicious' },
  { when: (scores, from) => !scores.isRare && standsAlone(scores, from) && reaches(scores, headerIsGrave(scores) ? from.agreed : from.malwareLike), level: 'malware-like' },
  { when: standsAlone, level: 'suspicious' },
  { when: (scores, from) => reaches(scores, from.doubt) && scores.support.length > 0, level: 'suspicious' },
];

/** For scores that raise no alarm, the first row that applies gives the finding, or says that there is none. */
// prettier-ignore
export const QUIET_SCORES = [
  // What a stub contains is judged instead.
  { when: (scores) => scores.isUnpacked, code: null },
  { when: (scores) => scores.target !== null, code: 'untrained-target' },
  { when: (scores) => scores.isStub, code: null },
  { when: (scores) => headerAlarms(scores) && scores.trusted, code: 'header-outweighed' },
  { when: (scores, from) => reaches(scores, from.doubt) && scores.trusted, code: null },
  { when: (scores, from) => reaches(scores, from.doubt), code: 'whole-file-doubt' },
  { when: (scores) => headerAlarms(scores) && scores.wholeFile === null, code: 'header-doubt' },
  { when: (scores, from) => headerIsGrave(scores) || (headerAlarms(scores) && reaches(scores, from.low)), code: 'models-disagree' },
  { when: (scores, from) => reaches(scores, from.low) && scores.support.length > 0 && !scores.trusted, code: 'whole-file-doubt' },
  { when: (scores) => scores.wholeFile !== null, code: 'whole-file-clear' },
  { when: headerClears, code: 'header-clear' },
  { when: (scores) => scores.trusted || scores.isPacked || !scores.hasHeaderModel, code: null },
  { when: (scores) => scores.header !== null, code: 'header-weak' },
  { when: () => true, code: 'header-fixed' },
] as const satisfies { when(scores: Scores, from: Thresholds): boolean; code: Finding['code'] | null }[];
