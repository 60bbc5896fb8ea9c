// The sum of many reports, in a size that does not grow with their number.
import { countOf, formatCount } from '../common/format.ts';
import type { Indicator } from '../common/indicators/indicator.ts';
import type { Level } from '../verdict/policy.ts';
import { LEVEL_NAMES } from '../verdict/wording/levels.ts';
import { mergeIndicators } from './indicators.ts';
import type { Report } from './report.ts';

const MAX_NAMED = 200;

export const isFlagged = (level: Level): boolean =>
  level === 'suspicious' || level === 'malware-like';

/** Whether the file itself, and not only a file inside it, was left unchecked in whole or in part. */
export const hasOwnGap = ({ gaps }: Report): boolean =>
  gaps.some(({ code }) => code !== 'holds-unexamined');

export class Tally {
  files = 0;
  indicators: Indicator[] = [];
  readonly flagged: { name: string; level: Level; headline: string }[] = [];
  private readonly levels = new Map<string, number>();
  private incomplete = 0;

  add(report: Report): void {
    const { level, headline } = report.verdict;
    if (report.file.isBody) return;
    this.files++;
    this.levels.set(level, (this.levels.get(level) ?? 0) + 1);
    if (hasOwnGap(report)) this.incomplete++;
    if (isFlagged(level) && this.flagged.length < MAX_NAMED) {
      this.flagged.push({ name: report.file.name, level, headline });
    }
    this.indicators = mergeIndicators(this.indicators, report);
  }

  /** Such as "12 files. Suspicious: 1. No signs: 11." */
  sentence(): string {
    const counts = Object.entries(LEVEL_NAMES)
      .filter(([level]) => this.levels.has(level))
      .map(([level, name]) => `${name}: ${formatCount(this.levels.get(level) ?? 0)}.`);
    const rest = this.incomplete > 0 ? [`Not fully checked: ${formatCount(this.incomplete)}.`] : [];
    return [`${countOf(this.files, 'file')}.`, ...counts, ...rest].join(' ');
  }
}
