// Sentences on what a program's structure keeps from the checks.
import { DOWNLOAD_AGAIN } from './advice.ts';
import type { Wordings } from './wording.ts';

export const PROGRAM_SENTENCES = {
  launcher: {
    headline: ({ stub }) => `This is ${stub}, which runs other code`,
    detail: () =>
      'This file is the same whether the code that it runs is harmless or harmful. That code was not checked.',
    advice: ({ advice }) => advice,
  },

  'payload-unread': {
    headline: ({ stub }) => `This is ${stub}`,
    detail: () => 'Bytelens cannot open this type, so the files inside were not checked.',
    advice: ({ advice }) => advice,
  },
  'zero-filled': {
    headline: () => 'This file looks incomplete',
    detail: () =>
      'Parts of the program contain only zeros. This happens when a download is interrupted.',
    advice: () => DOWNLOAD_AGAIN,
  },
  packed: {
    headline: () => 'Bytelens cannot read this program’s code',
    detail: ({ packer }) =>
      `The code is packed (compressed or encrypted) with ${packer}. Both harmless programs and malware are packed like this.`,
  },
  'unexplained-overlay': {
    headline: () => 'Most of this file could not be checked',
    detail: () =>
      'A large block of unknown data is attached to the end of the program. Both installers and malware do this.',
  },
  'table-cut': {
    headline: () => 'Part of this program could not be read',
    detail: ({ note }) => note,
    standsAlone: true,
  },
} satisfies Wordings;
