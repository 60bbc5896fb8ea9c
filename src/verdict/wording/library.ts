// Sentences on what the user's library knows of a file.
import type { ExactMatch, NearMatch } from '../../checks/library/match.ts';
import { formatPercent } from '../../common/format.ts';
import type { Similarities } from '../../features/resemblance.ts';
import { sentences, type Wordings } from './wording.ts';

const HASH_NAMES = { sha256: 'SHA-256', sha1: 'SHA-1', md5: 'MD5' };

const markedAs = ({ mark }: ExactMatch): string => `You marked this file as ${mark}`;

function describeExact({ label, by, inList }: ExactMatch): string {
  return inList
    ? `The file’s ${HASH_NAMES[by]} is in the list “${label}” in your library.`
    : `The file is identical to “${label}” in your library.`;
}

export function describeSimilarities(similarities: Similarities): string {
  const { isIdentical, tlshDistance, ssdeepScore, headers, imports, hasSameImphash } = similarities;
  if (isIdentical) return 'The files are identical.';
  const hashes = [
    tlshDistance !== null && `TLSH distance ${tlshDistance}`,
    ssdeepScore !== null && `ssdeep score ${ssdeepScore}`,
  ].filter(Boolean);
  return sentences(
    hashes.length > 0 && `The contents are similar (${hashes.join(', ')}).`,
    headers !== null && `The headers are ${formatPercent(headers)} alike.`,
    hasSameImphash
      ? 'The imports are the same.'
      : imports !== null && `The imports are ${formatPercent(imports)} alike.`,
  );
}

const verySimilar = ({ label, mark }: Omit<NearMatch, 'chance'>): string =>
  `This file is very similar to “${label}”, which you marked as ${mark}`;

export const LIBRARY_SENTENCES = {
  'known-bad': { headline: markedAs, detail: describeExact },
  'known-good': {
    headline: markedAs,
    detail: describeExact,
    advice: () => 'You can use the file if you still trust it.',
  },
  'good-mark-outweighed': {
    detail: (match) =>
      `${describeExact(match)} You marked that as good, but your library also marks this file as malicious, which counts for more.`,
    isCaveat: true,
  },
  'like-bad': {
    headline: verySimilar,
    detail: ({ similarities, isSigned }) =>
      sentences(
        describeSimilarities(similarities),
        isSigned && 'This file is signed and unchanged, so the other file may be a modified copy.',
      ),
    advice: () => 'Do not open this file, unless you know that it is the harmless original.',
    isCaveat: true,
  },
  'like-good': {
    headline: verySimilar,
    detail: ({ similarities }) =>
      `${describeSimilarities(similarities)} This does not show that the file is safe, because an infected copy would be just as similar.`,
  },

  'library-unchecked': {
    headline: () => 'This file could not be compared with your library',
    detail: ({ cause }) => cause,
  },
} satisfies Wordings;
