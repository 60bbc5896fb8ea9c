// Sentences on what any kind of file can show or hide.
import type { Disguise } from '../../checks/disguise.ts';
import { countOf, formatCount, formatSize } from '../../common/format.ts';
import { ASK_THE_SENDER, DOWNLOAD_AGAIN, NOUNS } from './advice.ts';
import { wording } from './wording.ts';

const FROM_ITS_PUBLISHER = "Do not use it. Download it again from its publisher's own site.";

export function describeDisguise({ trick, extension, decoy, runs }: Disguise): string {
  const truth = `It really ends in .${extension}${runs ? ', so opening it runs it' : ''}.`;
  return {
    'wrong-extension': `Its name ends in .${extension}, but it is a Windows program.`,
    reversed: `A hidden character shows part of its name backwards. ${truth}`,
    'double-extension': `Its name makes it look like a .${decoy} file. ${truth}`,
    padded: `Blanks push the end of its name out of sight. ${truth}`,
  }[trick];
}

export const GENERAL_FINDINGS = {
  disguise: wording<Disguise>({
    headline: () => 'Its name is a disguise',
    message: (disguise) => `${describeDisguise(disguise)} Malware uses this trick.`,
    advice: () => `Do not open it. ${ASK_THE_SENDER}`,
  }),
  'checksum-mismatch': wording<{ detail: string }>({
    headline: () => 'The checksum does not match',
    message: ({ detail }) => detail,
    advice: () => FROM_ITS_PUBLISHER,
  }),
  'checksum-match': wording<{ detail: string }>({ message: ({ detail }) => detail }),
  /** On the command line, a checksum that was asked for and cannot be compared is an error. */
  'checksum-unusable': wording<{ detail: string; isRequired?: boolean }>({
    message: ({ detail }) => detail,
  }),
  'trusted-signature': wording<{ signer: string }>({
    headline: ({ signer }) => `Signed by ${signer} and unchanged. Is that who you expected?`,
    message: ({ signer }, { role }) =>
      role === 'installer'
        ? `An installer signed by ${signer}.`
        : `A certificate authority vouches that ${signer} signed it, and it has not been changed since.`,
    advice: ({ signer }) =>
      `If you meant to get software from ${signer}, this is theirs. If you expected another name, or a document, do not run it: malware is sometimes signed in a little-known company's name.`,
  }),
  'broken-signature': wording<{ detail: string }>({
    headline: () => 'Its signature is broken',
    message: ({ detail }) => detail,
    advice: () => FROM_ITS_PUBLISHER,
  }),
  'untrusted-signature': wording<{ detail: string }>({ message: ({ detail }) => detail }),
  empty: wording({
    headline: () => 'This file is empty',
    message: () => 'It holds no bytes, so there is nothing to judge.',
    advice: () => 'If it is a download, it failed or has not finished. Download it again.',
  }),
  inert: wording<{ type: string }>({
    headline: () => 'This kind of file does not run',
    message: ({ type }) =>
      `It seems to be: ${type}. Under this name it is shown, not run. Flaws in the program that shows it, and false claims in it, are not looked for.`,
    advice: () =>
      'Viewing it starts nothing. Do not rename it, or paste commands from it, because someone tells you to.',
  }),
  'unknown-data': wording<{ type: string }>({
    headline: () => 'Bytelens cannot read this kind of file',
    message: () =>
      'Windows would not run it under this name, but it could be encrypted, or be meant for another program to load.',
    advice: () =>
      'Check the program that came with it, or the whole folder or archive that it was in.',
  }),
  'not-a-program': wording<{ type: string }>({
    headline: () => 'This is named as a program, but is not one',
    message: ({ type }) =>
      `It seems to be: ${type}. A failed download often saves an error page under the program's name.`,
    advice: () => DOWNLOAD_AGAIN,
    isCaveat: true,
  }),
  'wrong-name': wording<{ type: string; extension: string }>({
    message: ({ type, extension }) =>
      `The name is wrong: it ends in .${extension}, but the file is of this kind: ${type}. Bytelens checked it as that.`,
    isCaveat: true,
  }),
};

export const GENERAL_GAPS = {
  /** `detail` is an unexpected error's own message, for a bug report. */
  unreadable: wording<{ cause: string; detail?: string }>({
    headline: () => 'This file could not be checked',
    message: ({ cause }) => cause,
    advice: () => 'Do not rely on it until it has been.',
  }),
  /** `damage` is a sentence without its full stop, for a file that states no length. */
  truncated: wording<{ missingBytes?: number; damage?: string; lacksOnlySignature?: boolean }>({
    headline: ({ missingBytes }) => `This file is truncated${missingBytes ? '' : ' or damaged'}`,
    message: ({ missingBytes, damage = 'It ends too early' }) =>
      `${missingBytes ? `It is truncated: it ends at least ${formatSize(missingBytes)} too early` : damage}, as when a download is cut short. What is missing cannot be judged.`,
    advice: () => DOWNLOAD_AGAIN,
  }),
  damaged: wording<{ cause: string }>({
    headline: (_, { role }) => `This ${NOUNS[role]} is damaged`,
    message: ({ cause }) => `It could not be read in full: ${cause.replace(/\.$/, '')}.`,
    advice: () => DOWNLOAD_AGAIN,
  }),
  locked: wording({
    headline: () => 'It is locked with a password',
    message: () => 'It is encrypted, and the right password was not given.',
    advice: () =>
      'Give the password, and it will be checked. A password sent in the same message as the file is a common way to get malware past mail filters.',
  }),
  unsupported: wording<{ type: string }>({
    headline: () => 'Bytelens cannot judge this kind of file',
    message: ({ type }) => `It seems to be: ${type}. That can run or hold code, and is not read.`,
  }),
  oversized: wording<{ maxBytes: number }>({
    headline: () => 'It is too large to unpack here',
    message: ({ maxBytes }) => `It is over ${formatSize(maxBytes)}, the limit inside another file.`,
    advice: () => 'Unpack that file without opening it, and check it on its own.',
  }),
  expansion: wording<{ maxBytes: number }>({
    headline: () => 'It expands too far to be unpacked',
    message: ({ maxBytes }) =>
      `With the files around it, it expands to more than ${formatSize(maxBytes)}, as a zip bomb would.`,
  }),
  /** `limit` is an amount, such as "50,000 files". */
  limit: wording<{ limit: string }>({
    headline: () => 'It is too large to check in full',
    message: ({ limit }) =>
      `The check stopped at its limit of ${limit}, and the rest was not examined.`,
  }),
  stopped: wording<{ done?: number; total?: number }>({
    headline: () => 'The check was stopped',
    message: ({ done, total }) =>
      total && done !== undefined
        ? `The check was stopped with ${formatCount(total - done)} of the ${countOf(total, 'file')} in it still to do.`
        : 'The check was stopped before this file was done.',
    advice: () => 'Continue the check before you rely on it.',
  }),
  unfinished: wording({
    headline: () => 'Its check is not finished',
    message: () => 'Some checks are still to come, and may change this answer.',
    advice: () => 'Let the check of the list finish before you rely on it.',
  }),
  unrepeated: wording<{ cause: string }>({
    headline: () => 'Its check could not be finished',
    message: ({ cause }) => `A further check failed, so this is an earlier result. ${cause}`,
    advice: () => 'Check the file again before you rely on it.',
  }),
  'beside-signature': wording<{ bytes: number }>({
    headline: () => 'It hides data beside its signature',
    message: ({ bytes }) =>
      `It hides ${formatSize(bytes)} beside its signature, which the signer does not answer for.`,
  }),
};
