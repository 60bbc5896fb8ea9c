// A row of a scan: where its file is, and whether its result is final.
import { conclude } from '../../report/conclude.ts';
import type { Report } from '../../report/report.ts';
import { reportOf, toRow, type FileRow } from '../../report/row.ts';
import { isFlagged } from '../../report/tally.ts';

export interface ListedRow extends FileRow {
  /** The index of the input file that this file is, or is inside. */
  origin: number;
  /** The rule packs have not run yet, or the rules, models or passwords have changed. */
  isUnfinished?: boolean;
}

type Position = Pick<ListedRow, 'origin' | 'route'>;

/** A row's id, which stays the same when a later pass replaces the row. */
export const idOf = ({ origin, route }: Position): string => `${origin} ${route}`;

export function isInside(row: Position, { origin, route }: Position): boolean {
  return (
    row.origin === origin &&
    row.route.length > route.length &&
    route.every((index, depth) => row.route[depth] === index)
  );
}

/** An alarm is shown at once. Any other result is provisional until every check has run. */
export const isProvisional = ({ isUnfinished, level }: ListedRow): boolean =>
  Boolean(isUnfinished) && !isFlagged(level);

export async function listedReport(row: ListedRow): Promise<Report> {
  const report = await reportOf(row);
  if (!row.isUnfinished) return report;
  return conclude({ ...report, gaps: [...report.gaps, { code: 'unfinished' }] });
}

/** Keeps earlier findings when a later check fails, as when an antivirus removes the file. */
export async function keptAfterFailure(earlier: FileRow, failed: FileRow): Promise<FileRow> {
  const [report, { error: cause = '' }] = await Promise.all([reportOf(earlier), reportOf(failed)]);
  const gaps = report.gaps.filter(({ code }) => code !== 'unrepeated');
  return toRow(
    conclude({ ...report, gaps: [...gaps, { code: 'unrepeated', cause, failed: true }] }),
    [],
  );
}
