// What to do now, by the level and by what the file is.
import type { Role } from '../../formats/format.ts';
import type { Level } from '../decide.ts';
import type { Subject } from './wording.ts';

export const LEVEL_NAMES: Record<Level, string> = {
  'malware-like': 'Malware-like',
  suspicious: 'Suspicious',
  'no-signs': 'No signs',
  'not-assessed': 'Not assessed',
};

export const NOUNS: Record<Role, string> = {
  program: 'program',
  installer: 'installer',
  script: 'script',
  shortcut: 'shortcut',
  document: 'document',
  mail: 'e-mail',
  archive: 'archive',
  data: 'file',
};

export const DOWNLOAD_AGAIN = 'Do not use this copy. Get the file again, and check the new one.';
export const ASK_THE_SENDER =
  'If someone sent it, ask them by phone or in a new message whether they did.';
export const HEED_THE_OUTER_FILE =
  'It came inside another file, so heed the answer for that first.';

const COMPARE_CHECKSUM =
  "Give Bytelens the checksum from its publisher's own download page. A match shows that this is the file they published.";
const AFTER_A_MATCH =
  "Its checksum matches. If you took that from its publisher's own site, this is the file they published, so use it only if you trust them.";
const DISCONNECT = 'disconnect this computer and tell whoever looks after it.';
const REPORT_IT = 'Delete it, and report it to your IT team if it came at work.';

const FOR_SOFTWARE: Record<Level, string> = {
  'malware-like': `Do not run it. Delete it, and if you need this program, get it from its publisher's own site. If it has already run, ${DISCONNECT}`,
  suspicious: `Do not run it yet. ${COMPARE_CHECKSUM}`,
  'not-assessed': `Run it only if you know where it came from. ${COMPARE_CHECKSUM}`,
  'no-signs': "You can run it if you got it from its publisher's own site and were expecting it.",
};

/** Publishers give no checksums for the files inside a download. */
const FOR_SOFTWARE_INSIDE: Record<Level, string> = {
  ...FOR_SOFTWARE,
  suspicious: 'Do not run it, or the file that it came in, until you know who that is from.',
  'not-assessed': 'Run it only if you know who made the file that it came in.',
};

const FOR_WHAT_IS_SENT: Record<Level, string> = {
  'malware-like': `Do not open it. ${REPORT_IT} If it has already been opened, ${DISCONNECT}`,
  suspicious: `Do not open it. ${ASK_THE_SENDER}`,
  'not-assessed': `Open it only if you were expecting it. ${ASK_THE_SENDER}`,
  'no-signs':
    'You can open it if you were expecting it. Stop if it asks you to enable, install or sign in to anything.',
};

/** Whoever checks an e-mail has read it already, and that is no cause for alarm. */
const FOR_MAIL: Record<Level, string> = {
  ...FOR_WHAT_IS_SENT,
  'malware-like': `Do not open its attachments or links. ${REPORT_IT} If an attachment has already been opened, ${DISCONNECT}`,
  suspicious: `Do not open its attachments or links. ${ASK_THE_SENDER}`,
  'not-assessed': `Open its attachments and links only if you were expecting them. ${ASK_THE_SENDER}`,
};

const FOR_ARCHIVES: Record<Level, string> = {
  'malware-like': `Do not open or run anything in it. ${REPORT_IT} If a file in it has already been opened, ${DISCONNECT}`,
  suspicious: `Do not open or run anything in it. ${ASK_THE_SENDER} If you downloaded it, compare its checksum with its publisher's.`,
  'not-assessed': `Use what is in it only if you know where it came from. ${ASK_THE_SENDER} If you downloaded it, compare its checksum with its publisher's.`,
  'no-signs': 'You can unpack it if you were expecting it and know where it came from.',
};

export const isSoftware = (role: Role): boolean => role === 'program' || role === 'installer';

/** The levels that the user can settle, by showing that the file is what its publisher put up. */
export const isInDoubt = (level: Level): boolean =>
  level === 'suspicious' || level === 'not-assessed';

export function usualAdvice(level: Level, { role, parent }: Subject, isMatched: boolean): string {
  if (isMatched && isInDoubt(level)) return AFTER_A_MATCH;
  if (isSoftware(role)) return (parent ? FOR_SOFTWARE_INSIDE : FOR_SOFTWARE)[level];
  if (role === 'mail') return FOR_MAIL[level];
  return (role === 'archive' ? FOR_ARCHIVES : FOR_WHAT_IS_SENT)[level];
}
