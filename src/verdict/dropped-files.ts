// A script that unpacks an archive from its own text is judged by what that archive holds.
import type { Contents } from './contents.ts';
import type { Finding } from './finding.ts';

/** The alarm, unless all of it was read and is only texts, pictures and the like. */
export function droppedFileAlarms(findings: Finding[], contents: Contents): Finding[] {
  const { files, active, unknown, unexamined } = contents;
  if (files > 0 && active + unknown + unexamined.count === 0) return [];
  return findings.flatMap((finding) =>
    finding.code === 'script-unpacks'
      ? { ...finding, code: 'script-hides', severity: 'suspicious' }
      : [],
  );
}
