// Sentences on archives, disk images and self-extractors.
import { countOf, formatSize } from '../../common/format.ts';
import type { Members } from '../../formats/archive/codes.ts';
import { ASK_THE_SENDER } from './advice.ts';
import type { FactWordings, Wordings } from './wording.ts';

const named = ({ name, count }: Members): string =>
  count > 1 ? `“${name}” and ${countOf(count - 1, 'other file')}` : `“${name}”`;

const DO_NOT_EXTRACT = `Do not extract this archive. ${ASK_THE_SENDER}`;

export const ARCHIVE_SENTENCES = {
  'padded-member': {
    headline: () => 'A program in this archive is padded to a huge size',
    detail: ({ name, bytes }) =>
      `“${name}” expands to ${formatSize(bytes)}, and nearly all of that is filler. Malware does this to be too large for virus scanners.`,
  },
  'unlisted-member': {
    detail: ({ name }) =>
      `Some files, such as “${name}”, are missing from the archive’s own list, so not every app shows them. Bytelens checked them too.`,
    isCaveat: true,
  },
  'nsis-script': {
    detail: () =>
      'Bytelens checked which commands and plug-ins the install script uses, but did not follow the script step by step.',
    isCaveat: true,
  },
  'fetches-more': {
    headline: () => 'This installer can download more files',
    detail: () => 'Bytelens cannot check files that are downloaded during the installation.',
    isCaveat: true,
  },
  'nsis-makes-code': {
    headline: () => 'This installer creates a file that can run',
    detail: ({ name }) =>
      `“${name}” is only written during the installation, so Bytelens cannot check it. Some harmless installers also do this.`,
    isCaveat: true,
  },
  'setup-wipes': {
    headline: () => 'This installer can delete your files',
    detail: ({ folder }) => `Its script deletes everything in ${folder}.`,
  },
  'setup-redirects-sites': {
    headline: () => 'This installer changes where website names lead',
    detail: () =>
      'Its script writes to the hosts file of Windows. Ad blockers do this, and so does malware that sends you to fake sites.',
    isCaveat: true,
  },
  'nsis-runs-memory': {
    headline: () => 'This installer can run hidden code',
    detail: ({ call }) =>
      `The install script calls ${call}, which can start code that is stored as data. Few harmless installers need this.`,
    isCaveat: true,
  },

  'split-archive': {
    headline: () => 'This is one part of a split archive',
    detail: () => 'Bytelens cannot read the files that are stored in the other parts.',
    advice: () =>
      'Put all the parts in one folder and extract them. Do not open anything, and check the extracted folder.',
  },
  'archive-links': {
    headline: () => 'This archive contains links to other files',
    detail: (links) =>
      `${named(links)} can lead to your own files when extracted. Bytelens does not follow such links.`,
  },
  'escaping-names': {
    headline: () => 'This archive tries to put files outside the folder that you extract it to',
    detail: (names) =>
      `${named(names)} could overwrite your own files, or be set to run when the computer starts.`,
    advice: () => DO_NOT_EXTRACT,
  },
  'two-names': {
    headline: () => 'A file in this archive has two different names',
    detail: ({ name, extension }) =>
      `Bytelens checked it as “${name}”, but some apps would extract it as a .${extension} file.`,
    advice: () => DO_NOT_EXTRACT,
  },
  'unknown-compression': {
    headline: () => 'Bytelens cannot extract this file',
    detail: () => 'The file is compressed or encrypted with an unknown method.',
  },
  'trailing-data': {
    headline: () => 'This archive has extra data at its end',
    detail: () => 'Bytelens searched the extra data only for programs and archives.',
  },
  'orders-unread': {
    headline: () => 'Bytelens could not read the install script',
    detail: () => 'The files inside were checked, but the script could run any command.',
  },
} satisfies Wordings;

export const ARCHIVE_FACTS = {
  plugins: (names) => [['Plug-ins', names.join(', ')]],
  archive: ({ files, bytes, encrypted, comment }) => [
    [
      'Contents',
      countOf(files, 'file') + (bytes === null ? '' : `, ${formatSize(bytes)} when extracted`),
    ],
    ['Encrypted', encrypted > 0 && countOf(encrypted, 'file')],
    ['Comment', comment],
  ],
} satisfies FactWordings;
