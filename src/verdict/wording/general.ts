// Sentences on what any kind of file can show or hide.
import type { Disguise } from '../../checks/disguise.ts';
import { countOf, formatCount, formatSize } from '../../common/format.ts';
import type { Medium } from '../../formats/finding.ts';
import { DOWNLOAD_AGAIN, DELETE_IT, RARE_EXPLOITS } from './advice.ts';
import { describeDamage, describeLimit } from './damage.ts';
import { nounOf, shortName, type Wordings } from './wording.ts';

export function describeDisguise({ trick, extension, decoy, runs }: Disguise): string {
  const truth = `The name really ends in .${extension}${runs ? ', so Windows would run the file when you open it' : ''}.`;
  return {
    'wrong-extension': `The name ends in .${extension}, but the file is a Windows program.`,
    reversed: `A hidden character makes part of the name appear backwards. ${truth}`,
    'double-extension': `This looks like a .${decoy} file, but it is not one. ${truth}`,
    padded: `Spaces push the end of the name out of sight. ${truth}`,
  }[trick];
}

const MEDIUMS: Record<Medium, string> = {
  text: 'plain text',
  photo: 'a photo',
  picture: 'a picture',
  sound: 'a sound recording',
  video: 'a video',
  font: 'a font',
  other: 'plain data',
};

export const GENERAL_SENTENCES = {
  disguise: {
    headline: () => 'The name of this file is misleading',
    detail: (disguise) => `${describeDisguise(disguise)} Malware uses this trick.`,
    advice: () => `Do not open this file, even if you know the sender. ${DELETE_IT}`,
  },
  empty: {
    headline: () => 'This file is empty',
    detail: () => 'There is nothing to check.',
    advice: () => 'If this is a download, it failed or has not finished. Download it again.',
  },
  inert: {
    headline: ({ medium }) => `This is ${MEDIUMS[medium]}. It cannot run`,
    detail: ({ medium }) =>
      medium === 'text'
        ? 'Opening it only shows the text. Bytelens does not check whether the text is true.'
        : `Bytelens found no program hidden in it. ${RARE_EXPLOITS}`,
    advice: ({ medium }) =>
      medium === 'text'
        ? 'You can read it. Do not rename it or copy commands from it just because someone tells you to.'
        : 'You can open it.',
  },
  'unknown-data': {
    headline: () => 'Bytelens does not recognise this kind of file',
    detail: () =>
      'Windows would not run a file with this name. The file could be encrypted, or it could be data for another program.',
    advice: () => 'Check the program that uses this file, or the whole folder or archive.',
  },
  'not-a-program': {
    headline: () => 'This file has the name of a program, but it is not one',
    detail: ({ type }) =>
      `File type: ${type}. This often happens when a download fails and an error page is saved instead.`,
    advice: () => DOWNLOAD_AGAIN,
    isCaveat: true,
  },
  'wrong-name': {
    detail: ({ type, extension }) =>
      `The name is wrong: it ends in .${extension}, but the real file type is ${type}. Bytelens checked the file as that type.`,
    isCaveat: true,
  },

  unreadable: {
    headline: () => 'This file could not be checked',
    detail: ({ cause }) => cause,
    advice: () => 'Do not open the file until a check has finished.',
    standsAlone: true,
  },
  truncated: {
    headline: ({ missingBytes }) => `This file is incomplete${missingBytes ? '' : ' or damaged'}`,
    detail: ({ missingBytes, damage = { fault: 'too-short' } }) =>
      `${missingBytes ? `At least ${formatSize(missingBytes)} is missing at the end (the file is truncated).` : describeDamage(damage)} This happens when a download is interrupted.`,
    advice: () => DOWNLOAD_AGAIN,
  },
  damaged: {
    headline: (_, file) => `This ${nounOf(file)} is damaged`,
    detail: (damage) => `${describeDamage(damage)} Bytelens could not check the damaged part.`,
    advice: () => DOWNLOAD_AGAIN,
  },
  locked: {
    headline: () => 'This file is protected by a password',
    detail: () => 'Bytelens cannot check the encrypted content without the right password.',
    advice: () =>
      'Enter the password here. Bytelens only reads the content, and runs nothing. Do not open the file before that. Malware often comes with its password in the same message, to get past mail filters.',
  },
  unsupported: {
    headline: () => 'Bytelens cannot analyze this kind of file',
    detail: ({ type }) => `File type: ${type}. Files of this type can run or contain code.`,
  },
  oversized: {
    headline: () => 'This file is too large to extract',
    detail: ({ maxBytes }) => `The limit for a file inside another is ${formatSize(maxBytes)}.`,
    advice: (_, { name }) =>
      `Extract ${shortName(name)} yourself, do not open it, and check it separately.`,
  },
  expansion: {
    headline: () => 'This file expands too much to be extracted',
    detail: ({ maxBytes }) =>
      `The extracted files would take more than ${formatSize(maxBytes)}. A “zip bomb”, which is made to fill up a disk, looks like this.`,
  },
  limit: {
    headline: () => 'Only part of this file was checked',
    detail: (limit) => `Bytelens stopped at its limit of ${describeLimit(limit)}.`,
  },
  stopped: {
    headline: () => 'The check was stopped',
    detail: ({ done, total }) =>
      total && done !== undefined
        ? `Bytelens had checked ${formatCount(done)} of the ${countOf(total, 'file')} found inside so far.`
        : 'Some checks have not run on this file.',
    advice: () => 'Choose Continue to finish the check before you open the file.',
  },
  unfinished: {
    headline: () => 'The check is not finished',
    detail: () => 'The remaining checks may change this result.',
    advice: () => 'Wait until the whole list has been checked before you open the file.',
  },
  unrepeated: {
    headline: () => 'A later check of this file failed',
    detail: ({ cause }) => `This result is from the earlier checks. ${cause}`,
    advice: () => 'Check the file again before you open it.',
  },
} satisfies Wordings;
