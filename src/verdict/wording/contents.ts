// Sentences on what a file holds.
import { countOf, formatCount } from '../../common/format.ts';
import type { Quote } from '../contents.ts';
import { NOUNS } from './advice.ts';
import { asSentence, wording, type Subject } from './wording.ts';

/** Its path below the file that the sentence is about. */
const inside = ({ name }: Quote, file: Subject): string => `“${name.slice(file.name.length + 1)}”`;
const shortName = ({ name }: Quote): string => `“${name.slice(name.lastIndexOf('/') + 1)}”`;

function andOthers(count: number, verbs: [one: string, several: string]): string {
  if (count <= 1) return '';
  return ` ${countOf(count - 1, 'other file')} ${verbs[Number(count > 2)]}.`;
}

/** The headline has named the file, so its path is given only where that says more. */
function quoted(inner: Quote, file: Subject): string {
  const path = inside(inner, file) === shortName(inner) ? '' : `${inside(inner, file)}: `;
  return `${path}${asSentence(inner.headline)} ${inner.explanation}`;
}

/** Follows a warning, which leads though it is not what gave the level. */
export function alsoMalwareLike(inner?: Quote): string {
  return `${inner ? `${shortName(inner)} in it` : 'It also'} looks like malware.`;
}

interface Tally {
  files: number;
  programs: number;
  active: number;
  unknown: number;
  flagged: number;
  unexamined: number;
  undecided: number;
}

function describeTally(
  { files, programs, active, unknown, flagged, unexamined, undecided }: Tally,
  { role }: Subject,
): string {
  const verb = role === 'program' ? 'Carries' : 'It holds';
  const isSettled = flagged + unexamined + undecided === 0;
  if (isSettled && active + unknown === 0)
    return `${verb} ${countOf(files, 'file')}, and nothing that runs.`;
  const others = files > programs && countOf(files - programs, programs ? 'other file' : 'file');
  const held = [programs > 0 && countOf(programs, 'program'), others].filter(Boolean).join(' and ');
  if (unknown > 0) {
    const rest = isSettled && files > unknown ? ' It found no signs of malware in the rest.' : '';
    const unread =
      files === 1
        ? 'it, as it is'
        : `${formatCount(unknown)} of them, as ${unknown === 1 ? 'it is' : 'they are'}`;
    return `${verb} ${held}. Bytelens could not read ${unread} data of an unknown kind.${rest}`;
  }
  if (!isSettled) return `${verb} ${held}.`;
  return `${verb} ${held}, ${files === 1 ? 'which shows no' : 'and none shows'} signs of malware.`;
}

export const CONTENTS_FINDINGS = {
  /** The file does nothing of its own, so its contents decide. */
  container: wording({
    headline: (_, { role }) => `No signs of malware in this ${NOUNS[role]}`,
    message: (_, { role }) => `This ${NOUNS[role]} is judged by what it holds.`,
  }),
  holds: wording<Tally>({ message: describeTally }),
  'holds-alarm': wording<{ inner: Quote; flagged: number }>({
    headline: ({ inner }, { role }) =>
      `This ${NOUNS[role]} holds a file to beware of: ${shortName(inner)}`,
    message: ({ inner, flagged }, file) =>
      quoted(inner, file) + andOthers(flagged, ['in it is flagged too', 'in it are flagged too']),
  }),
  'holds-unusual': wording<{ inner: Quote; flagged: number; programs: number }>({
    headline: ({ flagged, programs }) =>
      `${formatCount(flagged)} of its ${countOf(programs, 'program')} ${flagged === 1 ? 'looks' : 'look'} unusual, which may be chance`,
    message: ({ inner }, file) =>
      `Among so many, ordinary software often has one that scores as high as ${inside(inner, file)}.`,
    isCaveat: true,
  }),
  'holds-undecided': wording<{ inner: Quote; count: number }>({
    headline: ({ inner }) => `Bytelens cannot vouch for ${shortName(inner)} in it`,
    message: ({ inner, count }, file) =>
      quoted(inner, file) + andOthers(count, ['is undecided too', 'are undecided too']),
  }),
  'holds-nothing-known': wording<{ files: number }>({
    headline: ({ files }) =>
      files === 0 ? 'No files were found in it' : 'It holds data of no known kind',
    message: ({ files }, { role }) =>
      files === 0
        ? role === 'installer'
          ? 'It has only a script of its own, as an uninstaller does.'
          : 'It is empty, or its files could not be listed.'
        : 'Nothing in it would run when opened, but it could be meant for another program to load.',
  }),
};

export const CONTENTS_GAPS = {
  'holds-unexamined': wording<{ inner: Quote; count: number }>({
    headline: ({ count }) => `${countOf(count, 'file')} in it could not be fully checked`,
    message: ({ inner }, file) =>
      `${inside(inner, file)} was not fully checked. ${inner.explanation}`,
    advice: ({ inner }) => inner.advice,
  }),
};
