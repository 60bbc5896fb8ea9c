// What to do now, by the level and by what the file is.
import type { Role } from '../../formats/format.ts';
import type { Subject } from '../codes.ts';
import type { Level } from '../policy.ts';
import { shortName } from './wording.ts';

export const DOWNLOAD_AGAIN = 'Do not use this copy. Get the file again, and check the new one.';
export const ASK_THE_SENDER =
  'If it seems to come from someone you know, call them to ask whether they really sent it.';
export const FROM_THE_PUBLISHER =
  'Do not use this file. Download it again from the publisher’s own website.';

export const RARE_EXPLOITS =
  'In rare cases a file attacks an out-of-date app, which Bytelens cannot detect, so keep your apps updated.';

export const checkTheOuterFile = (parent: string): string =>
  `This file is inside ${shortName(parent)}. Check that file’s result first.`;

const COMPARE_CHECKSUM =
  'If the publisher’s download page lists a checksum (a long code, often called SHA-256), give that code to Bytelens. A match shows that you have the file they published.';
export const afterAMatch = (advice = 'Use the file only if you trust that publisher.'): string =>
  `The checksum matches. If you took it from the publisher’s own website, this is the file they published. ${advice}`;
export const DISCONNECT =
  'disconnect this computer from the internet and get help from a computer expert.';
export const DELETE_IT = 'Delete it. If you got it at work, tell your IT team.';

const FOR_SOFTWARE: Record<Level, string> = {
  'malware-like': `Do not run this file. Delete it. If you need the program, get it from the publisher’s own website. If you have already run it, ${DISCONNECT}`,
  suspicious: `Do not run this file unless you are sure that it comes from a publisher you trust. ${COMPARE_CHECKSUM}`,
  'not-assessed': `Run this file only if you trust where it came from. ${COMPARE_CHECKSUM}`,
  'no-signs': 'You can run it if you downloaded it yourself from the publisher’s own website.',
};

/** Publishers give no checksums for the files inside a download, and may use parts signed by others. */
const FOR_SOFTWARE_INSIDE: Record<Level, string> = {
  ...FOR_SOFTWARE,
  suspicious:
    'Do not run this file, or the download that contains it, until you know who made them.',
  'not-assessed': 'Run this file only if you trust the download that contains it.',
  'no-signs': 'Use this file only if that result is good too.',
};

const FOR_SCRIPTS: Record<Level, string> = {
  'malware-like': `Do not open or run this file. ${DELETE_IT} If you have already opened it, ${DISCONNECT}`,
  suspicious: `Do not open or run this file. ${ASK_THE_SENDER}`,
  'not-assessed': `Opening this file can run commands, so open it only if you trust where it came from. ${ASK_THE_SENDER}`,
  'no-signs': 'Open this file only if you trust where it came from.',
};

const FOR_DOCUMENTS: Record<Level, string> = {
  'malware-like': `Do not open this file. ${DELETE_IT} If you have already opened it, ${DISCONNECT}`,
  suspicious: `Do not open this file. ${ASK_THE_SENDER}`,
  'not-assessed': `Open this file only if you were expecting it. ${ASK_THE_SENDER}`,
  'no-signs':
    'You can open it if you were expecting it. Close it if it asks you to enable, install or sign in to anything.',
};

/** Whoever checks an e-mail has read it already, and reading it does no harm. */
const FOR_MAIL: Record<Level, string> = {
  'malware-like': `Do not open the attachments or links. Delete the e-mail. If you got it at work, tell your IT team. If you have already opened an attachment, ${DISCONNECT}`,
  suspicious:
    'Do not open the attachments or links. Call the sender or write a new message to ask whether they really sent this.',
  'not-assessed':
    'Open the attachments and links only if you were expecting them. If you are unsure, call the sender or write a new message to ask.',
  'no-signs':
    'Bytelens cannot tell whether the message is true. Be careful if it asks you to sign in, pay or install anything.',
};

const OR_COMPARE =
  'If you downloaded it, give Bytelens the checksum (such as SHA-256) from the download page.';
const FOR_ARCHIVES: Record<Level, string> = {
  'malware-like': `Do not open or run anything in this archive. ${DELETE_IT} If you have already opened a file from it, ${DISCONNECT}`,
  suspicious: `Do not open or run anything in this archive. ${ASK_THE_SENDER} ${OR_COMPARE}`,
  'not-assessed': `Use the files in this archive only if you trust where it came from. ${OR_COMPARE}`,
  'no-signs': 'You can extract it if you were expecting it and trust where it came from.',
};

const FOR_PACKAGES: Record<Level, string> = {
  'malware-like': `Do not install this. ${DELETE_IT} If you have already installed it, ${DISCONNECT}`,
  suspicious:
    'Do not install this. Check that its name and its publisher are exactly the ones that you wanted.',
  'not-assessed':
    'Install this only if you trust its publisher, and its name is exactly the one that you wanted.',
  'no-signs':
    'You can install it if you trust its publisher, and its name is exactly the one that you wanted.',
};

const BY_ROLE: Record<Role, Record<Level, string>> = {
  program: FOR_SOFTWARE,
  installer: FOR_SOFTWARE,
  package: FOR_PACKAGES,
  script: FOR_SCRIPTS,
  shortcut: FOR_SCRIPTS,
  document: FOR_DOCUMENTS,
  data: FOR_DOCUMENTS,
  mail: FOR_MAIL,
  archive: FOR_ARCHIVES,
};

export const isSoftware = (role: Role): boolean => role === 'program' || role === 'installer';

/** The levels that the user can settle, by showing that the file is the one that was published. */
export const isInDoubt = (level: Level): boolean =>
  level === 'suspicious' || level === 'not-assessed';

export function usualAdvice(level: Level, { role, parent }: Subject): string {
  if (parent && isSoftware(role)) return FOR_SOFTWARE_INSIDE[level];
  const advice = BY_ROLE[role][level];
  return parent ? advice.replace(` ${OR_COMPARE}`, '') : advice;
}
