// The words for levels, severities and overrides.
import type { Subject } from '../codes.ts';
import type { Level, Override, Severity } from '../policy.ts';
import { nounOf } from './wording.ts';

export const LEVEL_NAMES: Record<Level, string> = {
  'malware-like': 'Malware-like',
  suspicious: 'Suspicious',
  'no-signs': 'No signs',
  'not-assessed': 'Not assessed',
};

export const SEVERITY_NAMES: Record<Severity, string> = {
  warning: 'Warning',
  'malware-like': 'Malware-like',
  suspicious: 'Suspicious',
  undecided: 'Unclear',
  clear: 'Good sign',
  info: 'Note',
};

export function usualHeadline(level: Level, file: Subject): string {
  const noun = nounOf(file);
  return {
    'malware-like': `This ${noun} looks like malware`,
    suspicious: `This ${noun} looks suspicious`,
    'no-signs': `No signs of malware in this ${noun}`,
    'not-assessed': `Bytelens cannot tell whether this ${noun} is harmful`,
  }[level];
}

export const STILL_CHECKING = {
  headline: 'Still checking',
  explanation: 'Nothing has been found so far, but most of the checks have not run yet.',
  advice: 'Wait for the result before you open the file.',
};

export const NO_DECISION = 'None of the checks gave a clear result.';

const HAS_AN_ARCHIVE = 'The script contains an archive, encoded as text.';

/** The message of a finding that does not count, given the message that it would have had. */
export const OVERRIDE_REASONS: Record<Override, (message: string) => string> = {
  'marked-good': (message) =>
    `${message} This does not count, because you marked the file as good.`,
  'cut-short': () => 'The models’ scores do not count, because the file is incomplete.',
  'contents-pending': () => `${HAS_AN_ARCHIVE} The files inside will decide the result.`,
  'contents-inert': () => `${HAS_AN_ARCHIVE} None of the files in the archive can run.`,
};
