// Sentences on web pages and SVG pictures: what opening one would do.
import { countOf } from '../../common/format.ts';
import { ASK_THE_SENDER, RARE_EXPLOITS } from './advice.ts';
import { nounOf, sentences, type Wordings } from './wording.ts';

const BUILDS_ITS_FILE =
  'The page builds the file inside your browser, so that mail filters do not see it.';
const NEVER_A_FILE = 'A real sign-in page never arrives as a file.';

export const PAGE_SENTENCES = {
  'page-smuggles': {
    headline: (_, file) => `This ${nounOf(file)} hides a file and offers it as a download`,
    detail: ({ isDecoded }) =>
      sentences(
        BUILDS_ITS_FILE,
        !isDecoded && 'The hidden file is encrypted, and could not be checked.',
      ),
  },
  'page-takes-password': {
    headline: ({ host }) => `This page asks for a password and sends it to ${host}`,
    detail: () => NEVER_A_FILE,
    advice: () =>
      'Do not type anything into this page, and delete it. If you have already typed a password, change it now on the real website.',
  },
  'page-asks-password': {
    headline: () => 'This page asks for a password',
    detail: () => 'Bytelens cannot tell where the password would be sent.',
    advice: () => `Do not type anything into this page. ${NEVER_A_FILE}`,
  },
  'page-saves-code': {
    headline: () => 'This page offers a program or a script as a download',
    detail: () => BUILDS_ITS_FILE,
  },
  'page-starts-programs': {
    headline: () => 'This page tries to start programs',
    detail: () =>
      'The page asks Windows for a way to run commands. A normal web page never needs that.',
  },
  'page-copies-command': {
    headline: () => 'This page copies a command for you to run',
    detail: () =>
      'Fake “I am not a robot” checks and fake error messages do this, to make you start malware yourself.',
    advice: () =>
      `Do not paste anything from this page into the Run box or a terminal. ${ASK_THE_SENDER}`,
  },
  'page-loads-code': {
    headline: ({ host }, file) => `This ${nounOf(file)} loads its code from ${host}`,
    detail: () => 'Bytelens works offline, so it cannot check that code.',
  },
  'page-redirects': {
    headline: ({ host }, file) => `This ${nounOf(file)} sends you to ${host}`,
    detail: () =>
      'That site opens without a click. Bytelens works offline, so it cannot check the site.',
  },
  'page-plain': {
    detail: ({ sites, hasScripts }, file) =>
      sentences(
        hasScripts
          ? `The ${nounOf(file)} has scripts. Bytelens found none that hides a download or sends a password.`
          : `The ${nounOf(file)} has no scripts, and no form that sends a password.`,
        sites > 0 && `It links to ${countOf(sites, 'site')}.`,
        `Bytelens does not check other sites, or whether the text is true. ${RARE_EXPLOITS}`,
      ),
  },
} satisfies Wordings;
