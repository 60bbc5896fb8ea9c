// Sentences on the files inside a file.
import { countOf, formatCount } from '../../common/format.ts';
import type { ContentCounts, InnerFile, Subject } from '../codes.ts';
import { nounOf, sentences, shortName, type Wordings } from './wording.ts';

const pathInside = ({ name }: InnerFile, file: Subject): string =>
  `“${name.slice(file.name.length + 1)}”`;

/** The headline has named the file, so its path is given only where that says more. */
function whereIs(inner: InnerFile, file: Subject): string | false {
  const path = pathInside(inner, file);
  return path !== shortName(inner.name) && `Its path is ${path}.`;
}

function andOthers(count: number, state: string): string | false {
  return (
    count > 1 &&
    `${countOf(count - 1, 'other file')} inside ${count > 2 ? 'are' : 'is'} also ${state}.`
  );
}

/** Follows a warning, which leads though it is not what gave the level. */
export function alsoMalwareLike(file: Subject, inner: InnerFile | null): string {
  return `${inner ? shortName(inner.name) : `The ${nounOf(file)}`} also looks like malware.`;
}

function describeCounts(counts: ContentCounts, file: Subject): string {
  const { files, programs, active, unknown, flagged, unexamined, undecided } = counts;
  const contains = `The ${file.role === 'program' ? 'file' : nounOf(file)} contains`;
  const isSettled = flagged + unexamined + undecided === 0;
  if (isSettled && active + unknown === 0) {
    return `${contains} ${countOf(files, 'file')}, and nothing that runs.`;
  }
  const others = files > programs && countOf(files - programs, programs ? 'other file' : 'file');
  const held = [programs > 0 && countOf(programs, 'program'), others].filter(Boolean).join(' and ');
  const checked = unknown > 0 ? 'the others' : files === 1 ? 'that file' : 'all of them';
  const which = files === 1 ? 'that file' : `${formatCount(unknown)} of them`;
  return sentences(
    `${contains} ${held}.`,
    unknown > 0 && `Bytelens does not recognise the type of ${which}.`,
    isSettled &&
      files > unknown &&
      (file.role === 'program'
        ? 'The files inside raised no alarm of their own.'
        : `Bytelens checked ${checked}, and found nothing harmful.`),
  );
}

const isLocked = ({ lead }: InnerFile): boolean => lead.code === 'locked';

const ALARMING_FILES = {
  'malware-like': 'a dangerous file',
  suspicious: 'a suspicious file',
  warning: 'a file that you should not open',
};

export const CONTENTS_SENTENCES = {
  container: { detail: (_, file) => `Bytelens judges this ${nounOf(file)} by the files inside.` },
  holds: { detail: describeCounts },
  'holds-alarm': {
    headline: ({ inner, level }, file) =>
      inner.isBody
        ? `The text of this ${nounOf(file)} is ${level === 'malware-like' ? 'dangerous' : 'suspicious'}`
        : `This ${nounOf(file)} contains ${ALARMING_FILES[level]}: ${shortName(inner.name)}`,
    detail: ({ inner, flagged }, file, quote) =>
      sentences(whereIs(inner, file), quote(inner).message, andOthers(flagged, 'flagged')),
  },
  'holds-unusual': {
    headline: ({ flagged, programs }) =>
      `${formatCount(flagged)} of the ${countOf(programs, 'program')} inside ${flagged === 1 ? 'looks' : 'look'} unusual`,
    detail: ({ inner }, file) =>
      `This may be a false alarm. In a harmless package with this many programs, one of them often scores as high as ${pathInside(inner, file)}.`,
    isCaveat: true,
  },
  'holds-undecided': {
    headline: ({ inner }, file) =>
      `Bytelens cannot tell whether ${inner.isBody ? 'the text of' : `${shortName(inner.name)} in`} this ${nounOf(file)} is harmful`,
    detail: ({ inner, count }, file, quote) =>
      sentences(whereIs(inner, file), quote(inner).message, andOthers(count, 'unclear')),
  },
  'holds-nothing-known': {
    headline: ({ files }, file) =>
      files === 0
        ? `Bytelens found no files in this ${nounOf(file)}`
        : `Bytelens cannot tell what the data in this ${nounOf(file)} is for`,
    detail: ({ files }, file) => {
      if (files > 0)
        return 'None of the files would run when opened, but another program could load them.';
      return file.role === 'installer'
        ? 'The installer only runs a script of its own. Uninstallers look like this.'
        : `Either the ${nounOf(file)} is empty, or its list of files could not be read.`;
    },
  },

  'holds-unexamined': {
    headline({ count, inner }, file) {
      if (isLocked(inner))
        return `${file.role === 'archive' ? 'This archive' : `A file in this ${nounOf(file)}`} is protected by a password`;
      return `${inner.isBody && count === 1 ? 'The text of' : `${countOf(count, 'file')} in`} this ${nounOf(file)} could not be fully checked`;
    },
    detail: ({ inner, count }, file, quote) =>
      isLocked(inner)
        ? `Bytelens cannot check ${pathInside(inner, file)} without the right password.${count > 1 ? ` In all, ${countOf(count, 'file')} could not be checked.` : ''}`
        : `${count > 1 ? 'The first is' : 'The file is'} ${pathInside(inner, file)}. ${quote(inner).message}`,
    advice: ({ inner }, _, quote) => quote(inner).advice,
  },
} satisfies Wordings;
