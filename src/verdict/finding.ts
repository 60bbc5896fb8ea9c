// Findings, gaps and facts as data. Each code's own fields are declared with its sentences.
import type { ByteRange } from '../bytes/byte-source.ts';
import type { FACTS, FINDINGS, GAPS } from './wording/tables.ts';

/**
 * - `clear`: a check that is strong enough for this kind of file found nothing.
 * - `info`: a fact, with no bearing on the level.
 * - `undecided`: a check looked, but cannot tell.
 * - `warning`: a wrong checksum, a broken signature, a disguise or a match of the user's own.
 */
export type Severity = 'clear' | 'info' | 'undecided' | 'suspicious' | 'warning' | 'malware-like';

type DataOf<Entry> = Entry extends { message(data: infer Data, file: never): string }
  ? Data
  : never;
type Coded<Table> = { [Code in keyof Table]: { code: Code } & DataOf<Table[Code]> }[keyof Table];

export type Finding = Coded<typeof FINDINGS> & {
  severity: Severity;
  /** The bytes that show it. */
  range?: ByteRange;
  /** For an alarm that ordinary programs raise by chance: the measured share of them that do. */
  falseAlarmRate?: number;
};

/** Something that could hold code and was not examined. */
export type Gap = Coded<typeof GAPS> & {
  range?: ByteRange;
  /** A file could not be read or checked at all, which the exit code tells apart. */
  failed?: boolean;
};

export type Facts = { [Key in keyof typeof FACTS]?: Parameters<(typeof FACTS)[Key]>[0] };

/** As the report holds it, with its sentence. */
export type Worded<T> = T & { message: string };
