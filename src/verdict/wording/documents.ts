// Sentences on Office files, RTF and PDF: what opening one would do.
import { countOf, formatCount } from '../../common/format.ts';
import type { Noun } from '../../formats/document/judge.ts';
import type { Command, Macro, Remote, Trick } from '../../formats/document/survey.ts';
import type { ActionKind } from '../../formats/script/words.ts';
import type { Deeds } from '../../formats/script/judge.ts';
import { ASK_THE_SENDER } from './advice.ts';
import { howItHides, list, sentences } from './scripts.ts';
import { wording, type FactRow } from './wording.ts';

const MAX_QUOTED_CHARACTERS = 200;

/** The weightiest come first. */
const ABILITIES: [ActionKind, string][] = [
  ['download', 'download'],
  ['run', 'start programs'],
  ['weaken', "turn down Windows' defences"],
  ['evaluate', 'run code that it puts together'],
  ['write', 'write files'],
  ['persist', 'set something to start with Windows'],
  ['delete', 'delete files'],
];

const TRICKS: Record<Trick, string> = {
  'hidden-sheet': 'Its macro is on a hidden sheet.',
  stomped:
    'The compiled form of its macro starts by itself and reaches outside the document, but the source code that would show this has been taken out.',
  'escaped-names': 'The words that mark its scripts and actions are spelt in codes.',
  'false-header': 'It starts in a way that Word accepts and scanners may not recognise.',
  'forced-object': 'It makes Word load an embedded object on opening, without a click.',
  equation: "An equation in it is built to overrun Office's old Equation Editor.",
};

const REMOTES: Record<Remote['kind'], string> = {
  template: 'a template',
  object: 'another file',
  page: 'a page',
  data: 'a picture or data',
};

const quoted = (text: string): string =>
  `“${text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text}”`;

function abilities({ kinds, source }: Deeds): string[] {
  return ABILITIES.filter(([kind]) => kinds.includes(kind)).map(([kind, words]) =>
    kind === 'download' && source ? `download from ${source}` : words,
  );
}

type MacroDeeds = Deeds & {
  noun: Noun;
  language: Macro['language'];
  /** It does something risky, or hides what it does, as the document opens. */
  isAutomatic: boolean;
  runsOnOpening: boolean;
  isHiddenSheet: boolean;
};

function macroHeadline(macro: MacroDeeds): string {
  const can = list(abilities(macro).slice(0, 2));
  const clauses = [
    macro.runsOnOpening && 'runs on opening',
    can ? `can ${can}` : (macro.hiding.length > 0 || macro.isHiddenSheet) && 'hides what it does',
  ].filter(Boolean);
  const what = `This ${macro.noun} has a ${macro.language === 'js' ? 'script' : 'macro'}`;
  return `${what} that ${clauses.join(' and ') || 'could not be followed to its end'}`;
}

interface Counts {
  macros: number;
  files: number;
  sites: number;
}

function describePlain(plain: Counts & { noun: Noun; isAutomatic: boolean }): string {
  const { noun, macros, files, sites, isAutomatic } = plain;
  const [code, file] = noun === 'PDF' ? ['script', 'attachment'] : ['macro', 'embedded file'];
  const absent = [
    macros === 0 && `${code}s`,
    files === 0 && `${file}s`,
    noun !== 'PDF' && 'remote templates',
    'commands',
  ].filter((item) => item !== false);
  return sentences(
    macros > 0 &&
      `It has ${countOf(macros, code)}${isAutomatic ? ', with code that runs on opening' : ''}, and nothing there was seen to download, start a program or hide.`,
    `No ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(absent)} were found.`,
    sites > 0 && `It links to ${countOf(sites, 'site')}.`,
    'Exploits of the program that shows it, and false claims in its text, are not looked for.',
  );
}

export const DOCUMENT_FINDINGS = {
  'document-macro': wording<MacroDeeds>({
    headline: macroHeadline,
    message: (macro) =>
      sentences(
        abilities(macro).length > 0
          ? `Its code can ${list(abilities(macro))}.`
          : 'Reading its code does not show all that it would do.',
        macro.language === 'xlm' && 'It is an Excel 4 macro, a kind that is now rare.',
        macro.isHiddenSheet && TRICKS['hidden-sheet'],
        ...howItHides(macro),
        macro.runsOnOpening &&
          macro.language !== 'js' &&
          'It starts as soon as macros are enabled.',
        !macro.isAutomatic && 'Ordinary tools have such code too.',
      ),
    advice: ({ isAutomatic, language }) =>
      `${isAutomatic ? 'Do not open it' : 'Open it only if you were expecting it'}, and do not ${language === 'js' ? 'allow anything that it asks for' : 'click Enable Content'}${isAutomatic ? '' : ' unless you know who wrote it'}. ${ASK_THE_SENDER}`,
  }),
  'document-command': wording<Deeds & Command & { noun: Noun }>({
    headline: ({ noun, isAutomatic }) =>
      `This ${noun} asks to start another program ${isAutomatic ? 'by itself' : 'when clicked'}`,
    message: (command) =>
      sentences(
        `${command.via === 'dde' ? 'A DDE link, which needs no macro,' : 'An action in it'} starts ${quoted(command.line)}.`,
        abilities(command).length > 0 && `That can ${list(abilities(command))}.`,
        ...howItHides(command),
      ),
  }),
  'document-remote': wording<{ noun: Noun; kind: Remote['kind']; host: string; isShare: boolean }>({
    headline: ({ noun, kind, host }) =>
      `This ${noun} loads ${REMOTES[kind]} from ${host} on opening`,
    message: ({ kind, host, isShare }) =>
      sentences(
        kind === 'data'
          ? `It loads a picture or data from ${host}, which can tell that you opened it.`
          : 'What it loads can hold code, and cannot be checked from here.',
        isShare && 'Windows may give that server your sign-in details.',
      ),
    advice: ({ host }) =>
      `Open it only if ${host} is your own organisation's server, or one that you know and trust. ${ASK_THE_SENDER}`,
    isCaveat: true,
  }),
  'document-handler': wording<{ target: string }>({
    headline: () => 'A link in it does not lead to a web site',
    message: ({ target }) =>
      `It hands ${quoted(target)} to a part of Windows that can be made to fetch or run files.`,
  }),
  'document-program': wording<{ noun: Noun; name: string; runsCode: boolean }>({
    headline: ({ noun, runsCode }) =>
      `This ${noun} ${runsCode ? 'runs code on opening, and ' : ''}holds a program`,
    message: ({ name }) =>
      `${quoted(name)} in it would run if it were opened. A document has no need of that, and it is a common way to get a program past mail filters.`,
  }),
  'document-trick': wording<{ noun: Noun; tricks: Trick[] }>({
    headline: ({ noun }) => `This ${noun} uses a trick that is known from malware`,
    message: ({ tricks }) => sentences(...tricks.map((trick) => TRICKS[trick])),
  }),
  'document-unlocked': wording({
    message: () =>
      'It was decrypted, and the document inside was checked for macros, embedded files, remote templates and commands. Exploits and false claims in its text are not looked for.',
  }),
  'document-plain': wording<Counts & { noun: Noun; isAutomatic: boolean }>({
    headline: ({ noun }) => `No signs of malware in this ${noun}`,
    message: describePlain,
  }),
};

export const DOCUMENT_GAPS = {
  'onenote-pages': wording({
    headline: () => 'Bytelens cannot read OneNote pages',
    message: () =>
      'Bytelens checked the files stored in this OneNote section. It could not read the pages, which hold the names of those files and any links.',
  }),
  'old-encryption': wording({
    headline: () => 'Its content is encrypted',
    message: () =>
      'Bytelens cannot undo this kind of encryption, even with the password, so its sheets, fields and links were not examined.',
  }),
  'compiled-macro': wording({
    headline: () => 'Its macro may do more than its source code shows',
    message: () =>
      'Its compiled macro names a way to start programs that its source code lacks. That may be left over from deleted code. Compiled macros are not read.',
  }),
};

/** Each list holds the first few. */
interface DocumentFacts {
  counts: Counts;
  isPdf: boolean;
  macros: string[];
  autoStarts: string[];
  commands: string[];
  remotes: string[];
  files: string[];
  sites: string[];
  hasForm: boolean;
}

const some = (items: string[], count: number): string =>
  items.join(', ') + (count > items.length ? ` (${formatCount(count)} in all)` : '');

export const DOCUMENT_FACTS = {
  document: ({ counts, isPdf, ...found }: DocumentFacts): FactRow[] => [
    [isPdf ? 'Scripts' : 'Macros', some(found.macros, counts.macros)],
    ['Starts by itself', found.autoStarts.join(', ')],
    ['Commands', found.commands.join('; ')],
    ['Loads', found.remotes.join(', ')],
    [isPdf ? 'Attachments' : 'Embedded files', some(found.files, counts.files)],
    ['Links to', some(found.sites, counts.sites)],
    ['Form', found.hasForm && 'It has fields to fill in'],
  ],
};
