// Sentences on scripts, shortcuts and pages: what opening one would do.
import { countOf } from '../../common/format.ts';
import type { Trick } from '../../formats/lnk/shortcut.ts';
import type { Action } from '../../formats/script/actions.ts';
import type { ActionKind } from '../../formats/script/words.ts';
import type { Deeds } from '../../formats/script/judge.ts';
import type { Hiding } from '../../formats/script/read-code.ts';
import { ASK_THE_SENDER } from './advice.ts';
import { wording, type FactRow } from './wording.ts';

export const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** The label of its line, and what it does in a sentence. The weightiest come first. */
const ACTIONS: Record<ActionKind, [label: string, deed: string]> = {
  download: ['Downloads', 'downloads'],
  weaken: ['Weakens defences', "turns down Windows' defences"],
  evaluate: ['Runs text as code', 'runs text as code'],
  write: ['Writes a file', 'writes a file'],
  run: ['Starts', 'starts other programs'],
  persist: ['Stays', 'sets something to start by itself'],
  registry: ['Changes settings', 'changes the registry'],
  delete: ['Deletes', 'deletes files'],
  hide: ['Hides its window', 'hides its window'],
};

const HIDINGS: Record<Hiding, string> = {
  'encoded-command': 'Its command is encoded, so that it cannot be read.',
  'encoded-code': 'Part of its code is encoded, so that it cannot be read.',
  'encoded-address': 'Its address is encoded, so that it cannot be read.',
  'broken-words': 'Its words are broken up to get past scanners.',
  'encoded-file': 'It holds a whole file, written out as text.',
};

const TRICKS: Record<Trick, string> = {
  'document-icon': "It borrows a document's icon.",
  padded: 'Blanks push its command out of sight.',
  minimised: '',
  appended: 'It carries data behind its own end.',
};

const NEVER_A_SCRIPT = 'No invoice, order or photo ever comes as a script.';

const nounOf = (type: string): string => (type === 'Web page' ? 'page' : 'picture');

const PROGRAMS: Partial<Record<string, string>> = {
  powershell: 'PowerShell',
  pwsh: 'PowerShell',
  cmd: 'the command prompt',
};

function deedsIn({ kinds, source }: Deeds): string[] {
  return (Object.keys(ACTIONS) as ActionKind[])
    .filter((kind) => kinds.includes(kind))
    .map((kind) => (kind === 'download' && source ? `downloads from ${source}` : ACTIONS[kind][1]));
}

export const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ');
const whatItDoes = (deeds: Deeds): string | false =>
  deeds.kinds.length > 0 && `It ${list(deedsIn(deeds))}.`;
const whatItNames = ({ source, hosts }: Deeds): string | false =>
  !source && hosts.length > 0 && `It names ${list(hosts)}.`;
export const howItHides = ({ hiding }: Deeds): string[] => hiding.map((how) => HIDINGS[how]);

type Command = Deeds & { program: string; tricks: Trick[] };

function describeCommand({ program, tricks, kinds, source }: Command): string {
  const unseen = kinds.includes('hide')
    ? ', hidden'
    : tricks.includes('minimised')
      ? ', minimised'
      : '';
  const purpose = kinds.includes('download') && `to download${source ? ` from ${source}` : ''}`;
  const starts = `This shortcut starts ${PROGRAMS[program] ?? program}${unseen}`;
  return purpose ? `${starts}${unseen && ','} ${purpose}` : starts;
}

export const SCRIPT_FINDINGS = {
  'script-hides': wording<Deeds>({
    headline: (deeds) => {
      const [first] = deedsIn({ ...deeds, kinds: deeds.kinds.filter((kind) => kind !== 'hide') });
      return first ? `This script ${first}, and hides it` : 'This script hides what it does';
    },
    message: (deeds) => sentences(whatItDoes(deeds), ...howItHides(deeds), whatItNames(deeds)),
  }),
  /** `droppedFileAlarms` makes an alarm of it, unless the archive holds nothing that could run. */
  'script-unpacks': wording<Deeds>({
    message: () =>
      'The script contains an archive, written out as text. Bytelens checked the files in it.',
  }),
  'script-scrambled': wording({
    headline: () => 'Its code is scrambled on purpose',
    message: () =>
      'What it would do has been made unreadable, as is usual in malware and rare elsewhere.',
  }),
  'script-reaches-out': wording<Deeds>({
    headline: (deeds) => `This script ${list(deedsIn(deeds).slice(0, 2)) || 'holds encoded data'}`,
    message: (deeds) =>
      sentences(
        whatItDoes(deeds),
        'Install scripts do such things too. What would come of it cannot be judged from here.',
      ),
    advice: ({ hosts }) =>
      `Run it only if you asked for it${hosts.length > 0 ? `, and trust ${list(hosts)}` : ''}. ${NEVER_A_SCRIPT}`,
  }),
  'script-downloader': wording<Deeds>({
    headline: ({ source }) => `This script runs what it fetches${source ? ` from ${source}` : ''}`,
    message: (deeds) =>
      sentences(
        whatItDoes(deeds),
        'Scripts of this kind are a common first step of mailed malware.',
      ),
  }),
  'script-names-site': wording<{ host: string }>({
    headline: ({ host }) => `This script uses an address on ${host}`,
    message: () => 'No command that is known to download was found, but there are many others.',
    advice: ({ host }) => `Run it only if you asked for it, and trust ${host}. ${NEVER_A_SCRIPT}`,
  }),
  'script-indirect': wording({
    headline: () => 'Bytelens cannot tell what this script does',
    message: () => 'It works out what to call while it runs, so reading it does not show that.',
    advice: () => `Do not open it by a double click. ${NEVER_A_SCRIPT}`,
  }),
  'script-plain': wording<Deeds>({
    headline: () => 'No signs of malware in this script',
    message: (deeds) =>
      sentences(
        whatItDoes(deeds),
        'No download, hidden command or change to what starts with Windows was found. Other programs that it may start were not checked.',
      ),
    advice: () =>
      'A script can do all that you can, so run it only if you know why you were given it.',
  }),
  'shortcut-command': wording<Command>({
    headline: describeCommand,
    message: (command) =>
      sentences(
        ...command.tricks.map((trick) => TRICKS[trick]),
        ...howItHides(command),
        whatItNames(command),
        whatItDoes({
          ...command,
          kinds: command.kinds.filter((kind) => kind !== 'hide' && kind !== 'download'),
        }),
      ) ||
      'It passes a command, which is shown below. What that starts is not part of the shortcut.',
  }),
  'shortcut-remote': wording<{ host: string }>({
    headline: ({ host }) => `This shortcut reaches for a file on ${host}`,
    message: () =>
      'That is outside your network. Windows would fetch the file, and may give that server your sign-in details.',
  }),
  'shortcut-handler': wording<{ target: string }>({
    headline: () => 'This shortcut does not lead to a web site',
    message: ({ target }) =>
      `It hands ${target} to a part of Windows that can be made to fetch or run files.`,
  }),
  'shortcut-disguised': wording<{ target: string; tricks: Trick[] }>({
    headline: () => 'This shortcut starts a program, and hides it',
    message: ({ target, tricks }) =>
      sentences(`It starts ${target}.`, ...tricks.map((trick) => TRICKS[trick])),
  }),
  'shortcut-to-program': wording<{ target: string }>({
    headline: () => 'This shortcut leads to a program',
    message: ({ target }) =>
      `It opens ${target}, which is not part of the shortcut and was not checked.`,
  }),
  'shortcut-plain': wording<{ target: string }>({
    headline: () => 'No signs of malware in this shortcut',
    message: ({ target }) =>
      `It opens ${target || 'a place or an app that Windows knows by an id'}, and hides no command. What it opens is not part of the shortcut, and was not checked.`,
  }),
  'page-smuggles': wording<{ isDecoded: boolean }>({
    headline: () => 'This page hides a file, and offers it as a download',
    message: ({ isDecoded }) =>
      `The page puts the file together itself, so that no mail filter sees it.${isDecoded ? '' : ' The file is in a cipher that could not be undone.'}`,
  }),
  'page-takes-password': wording<{ host: string }>({
    headline: ({ host }) => `This page asks for a password, and sends it to ${host}`,
    message: () => 'A real sign-in page never arrives as a file.',
    advice: () =>
      `Type nothing into it. If you already have, change that password now. ${ASK_THE_SENDER}`,
  }),
  'page-asks-password': wording({
    headline: () => 'This page asks for a password',
    message: () => 'Where its scripts would send it cannot be told from here.',
    advice: () => 'Type nothing into it. A real sign-in page never arrives as a file.',
  }),
  'page-saves-code': wording({
    headline: () => 'This page offers a program or a script as a download',
    message: () => 'The page puts the file together itself, so that no mail filter sees it.',
  }),
  'page-starts-programs': wording({
    headline: () => 'This page tries to start programs',
    message: () => 'Its script asks Windows for a way to run commands, which no web page needs.',
  }),
  'page-copies-command': wording({
    headline: () => 'This page copies a command for you to run',
    message: () => 'False checks and error messages do this, so that you start malware yourself.',
    advice: () => `Paste nothing from it into the Run box or a terminal. ${ASK_THE_SENDER}`,
  }),
  'page-loads-code': wording<{ host: string }>({
    headline: ({ host }) => `This file loads its code from ${host}`,
    message: () => 'That code cannot be judged from here.',
  }),
  'page-redirects': wording<{ host: string }>({
    headline: ({ host }, { type }) => `This ${nounOf(type)} leads on to ${host}`,
    message: () =>
      'Opening it loads that site by itself. What is there cannot be judged from here.',
  }),
  'page-plain': wording<{ sites: number; hasScripts: boolean }>({
    headline: (_, { type }) => `No signs of malware in this ${nounOf(type)}`,
    message: ({ sites, hasScripts }) =>
      sentences(
        hasScripts
          ? 'It has scripts, but none that was seen to hide a download or to send a password.'
          : 'It has no scripts, and no form that sends a password to a site.',
        sites > 0 && `It links to ${countOf(sites, 'site')}.`,
        'Code that it loads from a site, where its links lead, false claims in its text and exploits of a browser are not looked for.',
      ),
  }),
};

interface ShortcutFacts {
  targets: string[];
  arguments?: string;
  icon?: string;
  workingFolder?: string;
  description?: string;
  machine?: string;
  isMinimised?: boolean;
}

export const SCRIPT_FACTS = {
  script: ({ actions }: { actions: Action[] }): FactRow[] =>
    actions.map(({ kind, quote, line }) => [
      ACTIONS[kind][0],
      `${line === null ? 'Hidden' : `Line ${line}`}: ${quote}`,
    ]),
  shortcut: (link: ShortcutFacts): FactRow[] => [
    ['Target', link.targets[0]],
    ['Arguments', link.arguments],
    ['Starts in', link.workingFolder],
    ['Icon', link.icon],
    ['Window', link.isMinimised && 'Minimised'],
    ['Description', link.description],
    ['Made on', link.machine],
  ],
};
