// Sentences on a checksum that the user gave.
import type { ChecksumResult } from '../../checks/checksum/results.ts';
import { formatCount } from '../../common/format.ts';
import { FROM_THE_PUBLISHER } from './advice.ts';
import { byCode } from './by-code.ts';
import type { Wordings } from './wording.ts';

export const describeChecksum = byCode<ChecksumResult>({
  match({ algorithm, count, listedFor }) {
    let claim = 'matches: this is the file that the page describes.';
    if (listedFor) {
      claim = `matches the one listed for ${listedFor}: this is that file under another name.`;
    } else if (count > 1) {
      claim = `matches one of the ${formatCount(count)} that you gave. Check that it is the one for your download.`;
    }
    return `The ${algorithm} checksum ${claim} A match does not show that the file is safe.`;
  },
  mismatch({ algorithm, count, listedFor }) {
    const given = count > 1 ? `any of the ${formatCount(count)}` : 'the one';
    const name = listedFor ? `, which is listed for ${listedFor}` : '';
    return `This file’s ${algorithm} is not ${given} you gave${name}. The file is a different version, was damaged during the download, or has been changed.`;
  },
  'too-long': 'That text is too long. Paste only the checksum.',
  'none-found':
    'That text has no complete checksum. Check that no part was cut off: a SHA-256 has 64 characters, a SHA-512 has 128, a SHA-1 has 40 and an MD5 has 32.',
  'not-computed': 'This file’s SHA-512 has not been computed.',
  unsupported: ({ algorithm }) =>
    `That is a ${algorithm} checksum. Paste the SHA-256, SHA-512, SHA-1 or MD5 checksum instead.`,
  ambiguous: ({ hasMatch }) =>
    `${hasMatch ? 'One' : 'None'} of those checksums matches this file, but the text is ambiguous: it does not show which checksum belongs to this file’s name. Paste only that checksum.`,
  'not-listed': ({ name }) =>
    `That text does not list ${name}, and none of its checksums matches this file. Either the list is the wrong one, or the file has been renamed and changed.`,
});

const detail = ({ result }: { result: ChecksumResult }): string => describeChecksum(result);

export const CHECKSUM_SENTENCES = {
  'checksum-mismatch': {
    headline: () => 'The checksum does not match',
    detail,
    advice: () => FROM_THE_PUBLISHER,
    standsAlone: true,
  },
  'checksum-match': { detail },
  'checksum-unusable': { detail },
} satisfies Wordings;
