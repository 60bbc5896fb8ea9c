// What the user's library adds to the evidence on a file.
import type { Signature } from '../../authenticode/signature.ts';
import { messageOf } from '../../common/errors.ts';
import { fingerprintOf, type FingerprintedFile } from '../../features/fingerprint.ts';
import type { Finding, FindingsAndGaps } from '../../formats/finding.ts';
import type { Identity, Role } from '../../formats/format.ts';
import type { LibraryMatches, LibraryQuery } from './match.ts';

/** Documents, archives and shortcuts share so much boilerplate that only their exact hashes tell. */
const COMPARED_ROLES: Role[] = ['program', 'script'];

function weigh({ exact, near }: LibraryMatches, isSigned: boolean): Finding[] {
  const isKnownBad = exact.some(({ mark }) => mark === 'malicious');
  return [
    ...exact.map((match): Finding => {
      if (match.mark === 'malicious') return { code: 'known-bad', ...match };
      return { code: isKnownBad ? 'good-mark-outweighed' : 'known-good', ...match };
    }),
    ...near.map(({ chance, ...match }): Finding => {
      if (match.mark === 'good') return { code: 'like-good', ...match };
      return { code: 'like-bad', isSigned, falseAlarmRate: chance, ...match };
    }),
  ];
}

export async function checkLibrary(
  report: FingerprintedFile & { file: Identity; signature?: Signature },
  matchLibrary: (query: LibraryQuery) => Promise<LibraryMatches>,
): Promise<FindingsAndGaps> {
  const { md5, sha1, sha256, size, role } = report.file;
  // Published lists often hold the empty file's hash by mistake.
  if (!md5 || !sha1 || !sha256 || size === 0) return {};
  const fingerprint = COMPARED_ROLES.includes(role) ? fingerprintOf(report) : null;
  const matches = await matchLibrary({ hashes: { md5, sha1, sha256 }, fingerprint }).catch(
    messageOf,
  );
  if (typeof matches === 'string') return { gaps: [{ code: 'library-unchecked', cause: matches }] };
  return { findings: weigh(matches, report.signature?.trusted ?? false) };
}
