// Sentences on links and QR codes.
import { countOf, formatCount } from '../../common/format.ts';
import type { Imitation, Imitator, LinkTrick, ResolvedLink } from '../../formats/links/codes.ts';
import { RARE_EXPLOITS } from './advice.ts';
import { SENDS_SIGN_IN } from './deeds.ts';
import { nounOf, type FactRow, type FactWordings, type Wordings } from './wording.ts';

const MAX_LINK_ROWS = 20;
const NOT_LOOKED_UP =
  'Bytelens works offline, so it cannot tell whether the site itself is honest.';

const IMITATIONS: Record<Imitation, (real: string) => string> = {
  letters: (real) => `only looks like ${real}, because it uses look-alike letters`,
  misspelling: (real) => `is spelt almost like ${real}, but is another site`,
  subdomain: (real) => `starts like ${real}, but is another site`,
  'extra-words': (real) => `uses the name of ${real}, but is another site`,
  ending: (name) => `looks like the redirect service of ${name}, but is another site`,
};

export const describeImitator = ({ host, how, of }: Imitator): string =>
  `${host}, which ${IMITATIONS[how](of)}`;

function describeTrick(found: LinkTrick, subject: string): string {
  switch (found.trick) {
    case 'shows-another':
      return `${subject} shows ${found.of}, but goes to ${found.host}.`;
    case 'before-at':
      return `${subject} starts with ${found.of}, but goes to ${found.host}. A browser ignores everything before the @ sign.`;
    case 'imitates':
      return `${subject} goes to ${describeImitator(found)}.`;
    case 'mixed-alphabets':
      return `${subject} goes to ${found.host}. A browser may show that name with look-alike letters from two alphabets.`;
    case 'disguised-file':
      return `${subject} downloads “${found.name}” from ${found.host}. That looks like a document, but is a program.`;
    case 'share':
      return `${subject} opens a shared folder on ${found.host}. ${SENDS_SIGN_IN}`;
    case 'ip-address':
      return `${subject} goes to the bare number ${found.host} (an IP address). Real services use a name.`;
  }
}

export const DO_NOT_FOLLOW =
  'If you need the site, type its address yourself. If you have already typed a password there, change it now on the real site.';

export const LINK_SENTENCES = {
  'link-misleads': {
    headline: ({ isQrCode }, file) =>
      file.format === 'link'
        ? 'This link is misleading'
        : `This ${nounOf(file)} has a misleading ${isQrCode ? 'QR code' : 'link'}`,
    detail: (found) => describeTrick(found, found.isQrCode ? 'The QR code' : 'The link'),
    advice: ({ isQrCode }) =>
      `Do not ${isQrCode ? 'scan the code' : 'open the link'}. ${DO_NOT_FOLLOW}`,
    standsAlone: true,
    isReason: true,
  },
  'qr-code': {
    detail: ({ host }) =>
      host
        ? `A QR code in this file goes to ${host}.`
        : 'A QR code in this file contains no web address.',
    isReason: true,
  },
  'link-runs': {
    headline: () => 'This link does not go to a website',
    detail: ({ scheme }) =>
      `A link that starts with “${scheme}:” runs code or starts a program on your own computer.`,
    advice: () => 'Do not open it, and do not paste it into your browser.',
  },
  'qr-unread': {
    headline: () => 'Bytelens could not search every picture for a QR code',
    advice: () => 'Do not scan a QR code from an e-mail that you did not expect.',
    standsAlone: true,
    detail: (_, file) =>
      `Bytelens could not look for QR codes in ${file.role === 'data' ? 'this picture' : 'some of the pictures'}, because of the format or the size.`,
    isCaveat: 'without-alarm',
  },
  'link-plain': {
    headline: ({ host }) => `This link goes to ${host}`,
    detail: () => `The address uses none of the usual tricks. ${NOT_LOOKED_UP}`,
    advice: () =>
      'Open the link only if you expected that site. Do not type a password there unless you know the site.',
  },
  'calendar-plain': {
    headline: () => 'No signs of malware in this invitation',
    detail: () => `No link in the invitation uses the usual tricks. ${RARE_EXPLOITS}`,
    advice: () => 'Be careful if the invitation asks you to sign in, pay or install anything.',
  },
} satisfies Wordings;

function linkRow({ shown, address, host, via, isQrCode }: ResolvedLink): FactRow {
  const text = shown && shown !== address ? `“${shown}” goes to ${host}` : `Goes to ${host}`;
  return [
    isQrCode ? 'QR code' : 'Link',
    via.length > 0 ? `${text}, through ${via.join(' and ')}` : text,
  ];
}

export const LINK_FACTS = {
  links({ listed, count, sites }) {
    const rows = [...new Map(listed.map(linkRow).map((row) => [String(row), row])).values()].slice(
      0,
      MAX_LINK_ROWS,
    );
    const linesOf = (wanted: string): FactRow => [
      wanted,
      rows
        .filter(([label]) => label === wanted)
        .map(([, text]) => text)
        .join('\n'),
    ];
    return [
      linesOf('QR code'),
      linesOf('Link'),
      [
        'All links',
        count > rows.length && `${formatCount(count)}, to ${countOf(sites.length, 'site')}`,
      ],
    ];
  },
} satisfies FactWordings;
