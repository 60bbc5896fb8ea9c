// What the user's library adds to the evidence on a file.
import { messageOf } from '../../common/errors.ts';
import { fingerprintOf } from '../../features/fingerprint.ts';
import type { Role } from '../../formats/format.ts';
import type { Report } from '../../report/report.ts';
import type { Checks } from '../../scan/checks.ts';
import type { Finding, Gap } from '../../verdict/finding.ts';
import type { LibraryMatches } from './match.ts';

/** Documents, archives and shortcuts share so much boilerplate that only their exact hashes tell. */
const COMPARED_ROLES: Role[] = ['program', 'script'];

function weigh({ exact, near }: LibraryMatches, isSigned: boolean): Finding[] {
  const [{ mark } = { mark: null }] = exact;
  return [
    ...exact.map((match): Finding => {
      if (match.mark === 'malicious')
        return { code: 'known-bad', severity: 'malware-like', ...match };
      return mark === 'good'
        ? { code: 'known-good', severity: 'clear', ...match }
        : { code: 'good-mark-outweighed', severity: 'info', ...match };
    }),
    ...near.map(({ chance, ...match }): Finding => {
      if (match.mark === 'good') return { code: 'like-good', severity: 'info', ...match };
      // A tampered copy of a signed program is very like the real one.
      return isSigned
        ? { code: 'like-bad', severity: 'info', isSigned, ...match }
        : { code: 'like-bad', severity: 'suspicious', isSigned, falseAlarmRate: chance, ...match };
    }),
  ];
}

export async function checkLibrary(
  report: Pick<Report, 'file' | 'pe' | 'signature'>,
  { matchLibrary }: Pick<Checks, 'matchLibrary'>,
): Promise<{ findings?: Finding[]; gaps?: Gap[] }> {
  const { md5, sha1, sha256, size, role } = report.file;
  // Published lists often hold the empty file's hash by mistake.
  if (!matchLibrary || !md5 || !sha1 || !sha256 || size === 0) return {};
  const fingerprint = COMPARED_ROLES.includes(role) ? fingerprintOf(report) : null;
  const matches = await matchLibrary({ hashes: { md5, sha1, sha256 }, fingerprint }).catch(
    messageOf,
  );
  if (typeof matches === 'string') return { gaps: [{ code: 'library-unchecked', cause: matches }] };
  return { findings: weigh(matches, report.signature?.trusted ?? false) };
}
