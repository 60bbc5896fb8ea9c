// What the comparison of a checksum can say.
import { formatCount } from '../../common/format.ts';
import type { ChecksumResult } from './checksum.ts';

const unusable = (message: string): ChecksumResult => ({ status: 'unusable', message });

export const TOO_LONG = unusable('That text is too long. Paste the checksum alone.');

/** `count` checksums could have been this file's. `listedFor` is a name other than its own. */
export function matches(algorithm: string, count: number, listedFor?: string): ChecksumResult {
  let claim = `The ${algorithm} checksum matches: this is the file that the page describes.`;
  if (listedFor) {
    claim = `The ${algorithm} checksum matches the one listed for ${listedFor}: this is that file under another name.`;
  } else if (count > 1) {
    claim = `The ${algorithm} checksum matches one of the ${formatCount(count)} given. Check that it is the one for your download.`;
  }
  return { status: 'match', message: `${claim} That says nothing of what it does.` };
}

export function mismatch(algorithm: string, count: number, listedFor?: string): ChecksumResult {
  const given = count > 1 ? `any of the ${formatCount(count)}` : 'the one';
  const name = listedFor ? `, which is listed for ${listedFor}` : '';
  return {
    status: 'mismatch',
    message: `This file's ${algorithm} is not ${given} you gave${name}. It is another version, a damaged download, or it has been altered.`,
  };
}

export function ambiguous(holdsOwn: boolean): ChecksumResult {
  const finding = holdsOwn
    ? "One of those checksums is this file's, but"
    : "None of those checksums is this file's, and";
  return unusable(
    `${finding} the text is ambiguous: it does not show which one belongs to this file's name. Paste that one alone.`,
  );
}

export function notListed(name: string): ChecksumResult {
  return unusable(
    `That text does not list ${name}, and none of its checksums is this file's. Either it is the wrong list, or the file has been renamed and differs from the original.`,
  );
}

export function notComparable(algorithm?: string): ChecksumResult {
  if (algorithm === 'SHA-512') return unusable("This file's SHA-512 has not been computed.");
  return unusable(
    algorithm
      ? `That is a ${algorithm} checksum. Paste the SHA-256, SHA-512, SHA-1 or MD5 one instead.`
      : 'No whole checksum was found there. A SHA-256 has 64 characters, a SHA-512 has 128, a SHA-1 has 40 and an MD5 has 32; check that none was cut off.',
  );
}
