// The few reasons that the first screen and a ticket give for a verdict.
import { isAlarm } from '../verdict/decide.ts';
import { groundsOf, WHOLE_FILE } from '../verdict/wording/grounds.ts';
import { otherEvidence } from './highlights.ts';
import type { Report } from './report.ts';
import { isFlagged } from './tally.ts';

const MAX_REASONS = 3;

/** Only what points the same way as the verdict. What a program merely can do is no reason. */
export function mainReasons(report: Report): string[] {
  const { level, reasons, basis, provisional } = report.verdict;
  const supporting = otherEvidence(report).filter((finding) => {
    if (finding.code === 'behaviour')
      return basis === 'behaviours' || basis === 'behaviours-unclear';
    if (isFlagged(level)) return isAlarm(finding);
    return finding.severity === (level === 'no-signs' ? 'clear' : 'undecided');
  });
  const more = [
    ...supporting.map(({ message }) => message),
    ...groundsOf(report).map((ground) =>
      ground[0] === WHOLE_FILE ? ground[1] : ground.join(': '),
    ),
  ];
  return [...reasons, ...(provisional && !isFlagged(level) ? [] : more)].slice(0, MAX_REASONS);
}
