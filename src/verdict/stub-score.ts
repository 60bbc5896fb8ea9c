// A stock stub scores much the same whatever it carries, so its alarm waits for its contents.
import type { Contents } from './contents.ts';
import type { Finding, Gap } from './finding.ts';

/** What these doubt is a file inside, such as the installer's commands, and is counted there. */
const JUDGED_INSIDE: Finding['code'][] = ['holds-undecided', 'runs-commands'];

/** It was opened in full, and all that it holds is cleared or does next to nothing. */
function isAccountedFor(findings: Finding[], gaps: Gap[], contents: Contents): boolean {
  const { files, flagged, undecided } = contents;
  return (
    findings.some(({ code }) => code === 'container') &&
    !findings.some(
      ({ code, severity }) => severity === 'undecided' && !JUDGED_INSIDE.includes(code),
    ) &&
    gaps.length === 0 &&
    files > 0 &&
    flagged === 0 &&
    undecided.count === undecided.trivial
  );
}

/** The alarm that a stub's score raises, once its contents have been judged. */
export function stubAlarms(findings: Finding[], gaps: Gap[], contents: Contents): Finding[] {
  if (isAccountedFor(findings, gaps, contents)) return [];
  return findings.flatMap((finding) =>
    finding.code === 'stub-score'
      ? { ...finding, code: 'whole-file-alarm', severity: finding.level }
      : [],
  );
}
