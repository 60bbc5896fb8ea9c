// Sentences on shortcuts: what opening one would do.
import type { ShortcutCommand, ShortcutTrick } from '../../formats/lnk/codes.ts';
import { deedsIn, describeHandler, howItHides, SENDS_SIGN_IN, sitesNamed } from './deeds.ts';
import { list, sentences, type FactWordings, type Wordings } from './wording.ts';

const TRICKS: Record<ShortcutTrick, string> = {
  'document-icon': 'The shortcut uses a document’s icon as a disguise.',
  padded: 'Spaces push the command out of sight.',
  minimised: '',
  appended: 'Extra data is hidden at the end of the shortcut.',
};

const PROGRAMS: Partial<Record<string, string>> = {
  powershell: 'PowerShell',
  pwsh: 'PowerShell',
  cmd: 'the command prompt',
};

function commandHeadline({ program, tricks, kinds, source }: ShortcutCommand): string {
  const window = kinds.includes('hide') ? 'hidden' : tricks.includes('minimised') && 'minimised';
  return sentences(
    `This shortcut starts ${PROGRAMS[program] ?? program}`,
    window && `in a ${window} window`,
    kinds.includes('download') && `to download ${source ? `from ${source}` : 'files'}`,
  );
}

function describeCommand(command: ShortcutCommand): string {
  const kinds = command.kinds.filter((kind) => kind !== 'hide' && kind !== 'download');
  return (
    sentences(
      ...command.tricks.map((trick) => TRICKS[trick]),
      ...howItHides(command),
      sitesNamed(command),
      kinds.length > 0 && `The command ${list(deedsIn({ ...command, kinds }))}.`,
    ) || 'Bytelens can read the command, but cannot check the files that it uses.'
  );
}

export const SHORTCUT_SENTENCES = {
  'shortcut-command': { headline: commandHeadline, detail: describeCommand },
  'shortcut-remote': {
    headline: ({ host }) => `This shortcut gets a file from ${host}`,
    detail: () => `That server is outside your network. ${SENDS_SIGN_IN}`,
  },
  'shortcut-handler': {
    headline: () => 'This shortcut starts a Windows feature instead of opening a website',
    detail: ({ target }) => describeHandler(target),
  },
  'shortcut-disguised': {
    headline: () => 'This shortcut secretly starts a program',
    detail: ({ target, tricks }) =>
      sentences(`The program is ${target}.`, ...tricks.map((trick) => TRICKS[trick])),
  },
  'shortcut-to-program': {
    headline: () => 'This shortcut opens a program',
    detail: ({ target }) => `The program is ${target}. It is a separate file, and was not checked.`,
  },
  'shortcut-plain': {
    detail: ({ target }) =>
      `The shortcut opens ${target || 'a Windows folder or app'}, and has no hidden command. Bytelens checked only the shortcut, not what it opens.`,
  },
} satisfies Wordings;

export const SHORTCUT_FACTS = {
  shortcut: (link) => [
    ['Target', link.targets[0]],
    ['Arguments', link.arguments],
    ['Starts in', link.workingFolder],
    ['Icon', link.icon],
    ['Window', link.isMinimised && 'Minimised'],
    ['Description', link.description],
    ['Made on', link.machine],
  ],
} satisfies FactWordings;
