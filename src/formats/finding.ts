// Findings, gaps and facts as data. Each format and check adds its codes in a `codes.ts` of its own.
// What a code counts for is in verdict/policy.ts, and its sentences are in verdict/wording.
import type { ByteRange } from '../bytes/byte-source.ts';
import type { Damage } from '../bytes/damage.ts';

/** For a code that has no fields of its own. */
export type NoFields = object;

/** The first of several things. */
export interface Several {
  first: string;
  count: number;
}

/** How strong the signs are, for a code that can count for more or less. */
export interface Graded {
  /** It hides something, or acts without being asked. */
  isAlarm: boolean;
  /** It does both, as malware does. */
  isGrave?: boolean;
}

export type Medium = 'text' | 'photo' | 'picture' | 'sound' | 'video' | 'font' | 'other';

/** What a scan can run out of. */
export type Limit =
  | 'files'
  | 'minutes'
  | 'depth'
  | 'scanned-bytes'
  | 'archive-passes'
  | 'stalled-seconds'
  | 'name-bytes'
  | 'hidden-zip-parts'
  | 'embedded-headers'
  | 'command-bytes'
  | 'text-bytes'
  | 'layers'
  | 'decoded-bytes'
  | 'tags'
  | 'frames'
  | 'mail-parts'
  | 'mail-bytes'
  | 'rtf-bytes'
  | 'part-bytes'
  | 'macro-bytes'
  | 'string-bytes'
  | 'overlap-bytes'
  | 'items'
  | 'objects'
  | 'values'
  | 'resources'
  | 'links'
  | 'pixels'
  | 'dotnet-entries';

/** Each code's own fields. They must not be named `code`, `severity`, `stage`, `range` or `message`. */
export interface FindingData {
  /** The file does nothing of its own, so its contents decide. */
  container: NoFields;
  empty: NoFields;
  inert: { type: string; medium: Medium };
  'unknown-data': { type: string };
  'not-a-program': { type: string };
}

export interface GapData {
  /** `detail` is an unexpected error's own message, for a bug report. */
  unreadable: { cause: string; detail?: string };
  /** `damage` is for a file that states no length. */
  truncated: { missingBytes?: number; damage?: Damage; lacksOnlySignature?: boolean };
  damaged: Damage;
  locked: NoFields;
  unsupported: { type: string };
  oversized: { maxBytes: number };
  expansion: { maxBytes: number };
  limit: { limit: Limit; max: number };
}

/** What each format tells of a file, under a key of its own. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- The formats add the keys.
export interface FactData {}

type Coded<Data> = { [Code in keyof Data]: { code: Code } & Data[Code] }[keyof Data];

export type Finding = Coded<FindingData> & {
  /** The bytes that show it. */
  range?: ByteRange;
  /** For an alarm that ordinary programs raise by chance: the measured share of them that do. */
  falseAlarmRate?: number;
};

/** Something that could contain code and was not examined. */
export type Gap = Coded<GapData> & {
  range?: ByteRange;
  /** A file could not be read or checked at all, which the exit code tells apart. */
  failed?: boolean;
};

export type Facts = Partial<FactData>;

export interface FindingsAndGaps {
  findings?: Finding[];
  gaps?: Gap[];
}
