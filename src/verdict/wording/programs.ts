// Sentences on what a program's structure keeps from the checks.
import { DOWNLOAD_AGAIN } from './advice.ts';
import { wording } from './wording.ts';

interface Stub {
  /** A noun phrase, such as "an NSIS installer". */
  stub: string;
  advice: string;
}

export const PROGRAM_FINDINGS = {
  launcher: wording<Stub>({
    headline: ({ stub }) => `This is ${stub}, which runs other code`,
    message: () => 'It is a stock program, the same whether what it runs is harmless or harmful.',
    advice: ({ advice }) => advice,
  }),
};

export const PROGRAM_GAPS = {
  'payload-unread': wording<Stub>({
    headline: ({ stub }) => `This is ${stub}, whose contents cannot be read`,
    message: ({ stub }) => `It is ${stub}, and what that stock program carries was not examined.`,
    advice: ({ advice }) => advice,
  }),
  'zero-filled': wording({
    headline: () => 'This file looks incomplete',
    message: () => 'Parts that its header promises hold only zeros, as when a download breaks off.',
    advice: () => DOWNLOAD_AGAIN,
  }),
  packed: wording<{ packer: string }>({
    headline: () => 'Its code is packed, so it cannot be read',
    message: ({ packer }) =>
      `It is packed with ${packer}, so only the packer was judged, not the program inside.`,
  }),
  'unexplained-overlay': wording({
    headline: () => 'Most of this file is data that could not be judged',
    message: () =>
      'Most of the file is data added to its end, as both installers and malware do. It is of no kind that can be opened.',
  }),
  'table-cut': wording<{ note: string }>({
    headline: () => 'Part of this program could not be read',
    message: ({ note }) => note,
  }),
};
