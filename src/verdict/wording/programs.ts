// Sentences on what a program's structure keeps from the checks.
import type { StubId } from '../../formats/pe/stubs/stub-kind.ts';
import { DOWNLOAD_AGAIN } from './advice.ts';
import { describeDamage } from './damage.ts';
import { STUBS, stubName } from './stubs.ts';
import type { Wordings } from './wording.ts';

export const packerName = (packer: string): string =>
  packer === 'unknown' ? 'an unknown packer' : packer;

const checkInstead = ({ stub }: { stub: StubId }): string =>
  `Run this file only if you trust where it came from. ${STUBS[stub][1]}`;

export const PROGRAM_SENTENCES = {
  launcher: {
    headline: ({ stub }) => `This is ${stubName(stub)}, which runs other code`,
    detail: () =>
      'Bytelens did not check the code that this file runs, so it cannot say whether running it is safe.',
    advice: checkInstead,
  },

  'payload-unread': {
    headline: ({ stub }) => `This is ${stubName(stub)}`,
    detail: () => 'Bytelens cannot open this type, so the files inside were not checked.',
    advice: checkInstead,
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
      `The code is packed (compressed or encrypted) with ${packerName(packer)}. Both harmless programs and malware are packed like this.`,
  },
  'unexplained-overlay': {
    headline: () => 'Most of this file could not be checked',
    detail: () =>
      'A large block of unknown data is attached to the end of the program. Both installers and malware do this.',
  },
  'table-cut': {
    headline: () => 'Part of this program could not be read',
    detail: describeDamage,
  },
} satisfies Wordings;
