// The findings and gaps that come from the models' scores, from a file's contents, and from an unfinished scan.
import type { WholeFileReason } from '../checks/models/answers.ts';
import type { Finding, Gap, NoFields } from '../formats/finding.ts';
import type { Identity } from '../formats/format.ts';
import type { Capability } from '../formats/pe/evidence/evidence.ts';
import type { ProgramKind, UntrainedTarget } from '../formats/pe/kind.ts';

/** Evidence that owes nothing to the whole-file model's score. */
export type Support =
  | 'header'
  | 'rare-behaviour'
  | 'unknown-packer'
  | 'unexplained-data'
  | 'obfuscation'
  | 'false-publisher'
  | 'mailed';

export type AlarmLevel = 'suspicious' | 'malware-like';

/** The file that a finding is about. */
export interface Subject extends Identity {
  name: string;
  /** The name of the file that it is inside. */
  parent?: string | null;
  /** It is the text of an e-mail. */
  isBody?: boolean;
}

/** A file inside another, and the finding or gap that it is mentioned for. */
export interface InnerFile extends Subject {
  lead: Finding | Gap;
}

/** How many files there are below one, at any depth. */
export interface ContentCounts {
  /** Without the texts of e-mails, which are `bodies`. */
  files: number;
  bodies: number;
  /** Those that needed a password, and were opened. */
  unlocked: number;
  programs: number;
  /** Those that can run, or can contain what does. An archive that was opened counts by its files. */
  active: number;
  /** Data of an unknown kind. */
  unknown: number;
  flagged: number;
  unexamined: number;
  undecided: number;
}

export interface WholeFileAlarm {
  level: AlarmLevel;
  /** The header model raised an alarm too. */
  agreed: boolean;
  trusted: boolean;
  /** A language whose harmless programs score high too. */
  toolchain?: string;
  support: Support[];
  reasons: WholeFileReason[];
}

declare module '../formats/finding.ts' {
  interface FindingData {
    'whole-file-alarm': WholeFileAlarm;
    /** `can` are the rarest of its capabilities. */
    'whole-file-doubt': { can: Capability['id'][] };
    'pdf-alarm': NoFields;
    'pdf-doubt': NoFields;
    'elf-alarm': NoFields;
    'elf-doubt': NoFields;
    'elf-clear': NoFields;
    'whole-file-clear': { reasons: WholeFileReason[] };
    'models-disagree': NoFields;
    'no-whole-file-model': { cause: string };
    'header-alarm': { level: AlarmLevel; support: Support[] };
    'header-doubt': NoFields;
    'header-clear': NoFields;
    'header-weak': { kind: ProgramKind };
    'header-fixed': NoFields;
    'header-outweighed': NoFields;
    'untrained-target': { target: UntrainedTarget };
    holds: ContentCounts;
    /** `isFirm`: the alarm counts even inside a file that the user has marked as good. */
    'holds-alarm': {
      inner: InnerFile;
      flagged: number;
      level: AlarmLevel | 'warning';
      isFirm: boolean;
    };
    'holds-unusual': { inner: InnerFile; flagged: number; programs: number };
    'holds-undecided': { inner: InnerFile; count: number };
    'holds-nothing-known': { files: number };
  }

  interface GapData {
    'no-detector': { cause: string };
    'holds-unexamined': { inner: InnerFile; count: number };
    stopped: { done?: number; total?: number };
    unfinished: NoFields;
    unrepeated: { cause: string };
  }
}
