// What to do now, by the level and by what the file is.
import type { Role } from '../../formats/format.ts';
import type { Level } from '../decide.ts';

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
export const COMPARE_CHECKSUM =
  "Paste the checksum from its publisher's own download page under Checksum, or give it with --checksum. A match shows that this is the file they published.";

const FOR_SOFTWARE: Record<Level, string> = {
  'malware-like':
    "Do not run it. Delete it, and if you need this program, get it from its publisher's own site. If it has already run, disconnect this computer and tell whoever looks after it.",
  suspicious: `Do not run it yet. ${COMPARE_CHECKSUM}`,
  'not-assessed': `Run it only if you know where it came from. ${COMPARE_CHECKSUM}`,
  'no-signs': "You can run it if you got it from its publisher's own site and were expecting it.",
};

const FOR_WHAT_IS_SENT: Record<Level, string> = {
  'malware-like':
    'Do not open it. Delete it, and report it to your IT team if it came at work. If it has already been opened, disconnect this computer and tell whoever looks after it.',
  suspicious: `Do not open it. ${ASK_THE_SENDER}`,
  'not-assessed': `Open it only if you were expecting it. ${ASK_THE_SENDER}`,
  'no-signs':
    'You can open it if you were expecting it. Stop if it asks you to enable, install or sign in to anything.',
};

const FOR_ARCHIVES: Record<Level, string> = {
  ...FOR_WHAT_IS_SENT,
  suspicious: `Do not open or run anything in it. ${ASK_THE_SENDER} If you downloaded it, compare its checksum with its publisher's.`,
  'not-assessed': `Use what is in it only if you know where it came from. ${ASK_THE_SENDER} If you downloaded it, compare its checksum with its publisher's.`,
  'no-signs': 'You can unpack it if you were expecting it and know where it came from.',
};

export function usualAdvice(level: Level, role: Role): string {
  if (role === 'program' || role === 'installer') return FOR_SOFTWARE[level];
  return (role === 'archive' ? FOR_ARCHIVES : FOR_WHAT_IS_SENT)[level];
}
