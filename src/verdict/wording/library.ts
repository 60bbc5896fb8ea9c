// Sentences on what the user's library knows of a file.
import type { ExactMatch, NearMatch } from '../../checks/library/match.ts';
import { wording } from './wording.ts';

const HASH_NAMES = { sha256: 'SHA-256', sha1: 'SHA-1', md5: 'MD5' };

type Near = Omit<NearMatch, 'chance'>;

function exactHeadline({ label, mark, inList }: ExactMatch): string {
  return `${inList ? 'It is listed in' : 'This is'} “${label}”, which you marked as ${mark}`;
}

function describeExact({ label, by, inList }: ExactMatch): string {
  return inList
    ? `Its ${HASH_NAMES[by]} is in the list “${label}” in your library.`
    : `It has the same bytes as “${label}” in your library.`;
}

const veryLike = ({ label, mark }: Near): string =>
  `Very like “${label}”, which you marked as ${mark}`;
const describeNear = (match: Near): string => `${veryLike(match)}. ${match.grounds}.`;

export const LIBRARY_FINDINGS = {
  'known-bad': wording<ExactMatch>({ headline: exactHeadline, message: describeExact }),
  'known-good': wording<ExactMatch>({
    headline: exactHeadline,
    message: describeExact,
    advice: () => 'You can use it, if you still trust what you marked as good.',
  }),
  'good-mark-outweighed': wording<ExactMatch>({
    message: (match) =>
      `${describeExact(match)} You marked that as good, but a malicious mark counts for more.`,
    isCaveat: true,
  }),
  'like-bad': wording<Near & { isSigned: boolean }>({
    headline: ({ label }) => `It is very like “${label}”`,
    message: (match) =>
      `${describeNear(match)}${match.isSigned ? ' This one is signed and unchanged, so that one may be a tampered copy.' : ''}`,
    advice: () =>
      'Do not open it. Treat it as you did that file, unless you know that it is the harmless original.',
    isCaveat: true,
  }),
  'like-good': wording<Near>({
    message: (match) =>
      `${describeNear(match)} It is not the same file, and a tampered copy would look as alike, so this does not count in its favour.`,
  }),
};

export const LIBRARY_GAPS = {
  'library-unchecked': wording<{ cause: string }>({
    headline: () => 'It was not looked up in your library',
    message: ({ cause }) => `It was not looked up in your library. ${cause}`,
  }),
};
