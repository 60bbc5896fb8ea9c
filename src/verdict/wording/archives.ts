// Sentences on archives, disk images and self-extractors.
import { countOf, formatCount, formatSize } from '../../common/format.ts';
import { ASK_THE_SENDER } from './advice.ts';
import { wording, type FactRow } from './wording.ts';

/** The first of `count` members. */
interface Members {
  name: string;
  count: number;
}

const named = ({ name, count }: Members): string =>
  count > 1 ? `“${name}” and ${countOf(count - 1, 'other')}` : `“${name}”`;

export const ARCHIVE_FINDINGS = {
  'padded-member': wording<{ name: string; bytes: number }>({
    headline: () => 'A program in it is padded to a huge size',
    message: ({ name, bytes }) =>
      `“${name}” unpacks to ${formatSize(bytes)}, nearly all of it filler. Malware is padded like this to be too large for scanners.`,
  }),
  'unlisted-member': wording<{ name: string }>({
    message: ({ name }) =>
      `It holds files that its own list leaves out, such as “${name}”, so some unpackers show them and others do not. They were checked too.`,
    isCaveat: true,
  }),
  'nsis-script': wording({
    message: () =>
      'Its install script was read for the commands that it starts and the plug-ins that it calls, but not followed step by step.',
    isCaveat: true,
  }),
  'fetches-more': wording({
    headline: () => 'It can install things that are not in this file',
    message: () => 'Its install script can download more files, and those cannot be checked here.',
    isCaveat: true,
  }),
  'nsis-makes-code': wording<{ name: string }>({
    headline: () => 'Its install script makes a file that can run',
    message: ({ name }) =>
      `Its script writes “${name}” as it goes, so that file cannot be checked here. Some ordinary installers do that too.`,
    isCaveat: true,
  }),
  'nsis-runs-memory': wording<{ call: string }>({
    headline: () => 'Its install script can run hidden code',
    message: ({ call }) =>
      `Its script calls ${call}, with which it could start code that is kept as data. Few ordinary installers need that.`,
    isCaveat: true,
  }),
};

export const ARCHIVE_GAPS = {
  'split-archive': wording({
    headline: () => 'This is one part of a split archive',
    message: () =>
      'It is split over several files, and what lies in the other parts cannot be read from this one.',
    advice: () =>
      'Put all the parts in one folder, unpack them without opening anything, and check that folder.',
  }),
  'archive-links': wording<Members>({
    headline: () => 'It holds links to other files',
    message: (links) =>
      `${named(links)} ${links.count > 1 ? 'are links' : 'is a link'}, which can lead anywhere on your disk. Links are not followed.`,
  }),
  'escaping-names': wording<Members>({
    headline: () => 'It would put files outside the folder that you unpack it in',
    message: (names) =>
      `${named(names)} would land outside that folder, where a careless unpacker could overwrite something or have it start with Windows.`,
    advice: () => `Do not unpack it. ${ASK_THE_SENDER}`,
  }),
  'two-names': wording<{ name: string; extension: string }>({
    headline: () => 'A file in it has two different names',
    message: ({ name, extension }) =>
      `“${name}” was checked under that name, but some unpackers would make it a .${extension} file.`,
    advice: () => `Do not unpack it. ${ASK_THE_SENDER}`,
  }),
  'unknown-compression': wording({
    headline: () => 'It is packed in a way that cannot be read',
    message: () => 'It is compressed or encrypted by a method that 7-Zip does not know.',
  }),
  'trailing-data': wording({
    headline: () => 'Other data follows the end of this archive',
    message: () => 'Other data follows its end. That was searched only for programs and archives.',
  }),
  'orders-unread': wording({
    headline: () => 'Its install script could not be read',
    message: () =>
      'Its files were checked, but its install script, which can run any command, could not be read.',
  }),
  'java-classes': wording<{ count: number }>({
    headline: () => 'Bytelens cannot judge Java code',
    message: ({ count }) =>
      `It holds ${formatCount(count)} Java class ${count === 1 ? 'file' : 'files'}, whose code is not read. Its other files were checked.`,
  }),
};

interface ArchiveFacts {
  files: number;
  /** Unpacked, where the archive says. */
  bytes: number | null;
  encrypted: number;
  comment: string;
}

export const ARCHIVE_FACTS = {
  plugins: (names: string[]): FactRow[] => [['Plug-ins', names.join(', ')]],
  archive: ({ files, bytes, encrypted, comment }: ArchiveFacts): FactRow[] => [
    ['Lists', countOf(files, 'file') + (bytes === null ? '' : `, ${formatSize(bytes)} unpacked`)],
    ['Encrypted', encrypted > 0 && countOf(encrypted, 'file')],
    ['Comment', comment],
  ],
};
