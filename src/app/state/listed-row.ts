// A row of a scan: where its file is, and whether its result is the last word.
import { conclude } from '../../report/conclude.ts';
import type { Report } from '../../report/report.ts';
import { reportOf, toRow, type FileRow } from '../../report/row.ts';
import { isFlagged } from '../../report/tally.ts';

export interface ListedRow extends FileRow {
  /** Which of the scan's files it is, or is in. */
  origin: number;
  /** It has yet to meet the rule packs, or rules, models or passwords that have changed since. */
  isUnfinished?: boolean;
}

type Position = Pick<ListedRow, 'origin' | 'route'>;

/** It stays the same when a later pass replaces the row. */
export const idOf = ({ origin, route }: Position): string => `${origin} ${route}`;

export function isInside(row: Position, { origin, route }: Position): boolean {
  return (
    row.origin === origin &&
    row.route.length > route.length &&
    route.every((index, depth) => row.route[depth] === index)
  );
}

/** An alarm is shown at once, but nothing else is an answer until every check has run. */
export const isProvisional = ({ isUnfinished, level }: ListedRow): boolean =>
  Boolean(isUnfinished) && !isFlagged(level);

export async function listedReport(row: ListedRow): Promise<Report> {
  const report = await reportOf(row);
  if (!row.isUnfinished) return report;
  return conclude({ ...report, gaps: [...report.gaps, { code: 'unfinished' }] });
}

/** What was found stands when a later check fails, as when an antivirus has removed the file. */
export async function keptAfterFailure(earlier: FileRow, failed: FileRow): Promise<FileRow> {
  const [report, { error: cause = '' }] = await Promise.all([reportOf(earlier), reportOf(failed)]);
  const gaps = report.gaps.filter(({ code }) => code !== 'unrepeated');
  return toRow(
    conclude({ ...report, gaps: [...gaps, { code: 'unrepeated', cause, failed: true }] }),
    [],
  );
}
