// Some containers take findings over from the files inside, because those are about the container.
import type { Finding } from '../formats/finding.ts';
import { conclude } from '../report/conclude.ts';
import type { Report } from '../report/report.ts';
import type { ContentCounts } from '../verdict/codes.ts';
import type { Fields } from './record.ts';

export interface Collected {
  findings: Finding[];
  facts?: Fields['facts'];
  file?: Partial<Fields['file']>;
}

export interface Collector {
  /** Returns the child's report without what was taken from it, so that nothing counts twice. */
  take(child: Report): Report;
  collected(counts: ContentCounts): Collected;
}

export function without(child: Report, taken: Finding[]): Report {
  if (taken.length === 0) return child;
  return conclude({
    ...child,
    findings: child.findings.filter((finding) => !taken.includes(finding)),
  });
}
