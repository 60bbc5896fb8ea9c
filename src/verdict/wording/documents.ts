// Sentences on Office files, RTF and PDF: what opening one would do.
import { countOf, formatCount } from '../../common/format.ts';
import type { MacroDeeds } from '../../formats/document/codes.ts';
import type { Remote, DocumentTrick } from '../../formats/document/survey.ts';
import type { FindingData } from '../../formats/finding.ts';
import type { ActionKind } from '../../formats/script/word.ts';
import type { Deeds } from '../../formats/script/judge.ts';
import { ASK_THE_SENDER, RARE_EXPLOITS } from './advice.ts';
import { describeHandler, howItHides, SENDS_SIGN_IN } from './deeds.ts';
import { list, sentences, type FactWordings, type Wordings } from './wording.ts';

const MAX_QUOTED_CHARACTERS = 200;

/** The most serious come first. */
const ABILITIES: [ActionKind, string][] = [
  ['download', 'download files'],
  ['run', 'start programs'],
  ['weaken', 'turn off Windows security features'],
  ['evaluate', 'run text as code'],
  ['write', 'write files'],
  ['persist', 'make something start with Windows'],
  ['delete', 'delete files'],
];
const ABILITIES_IN_HEADLINE = 2;

const TRICKS: Record<DocumentTrick, string> = {
  'hidden-sheet': 'The macro is on a hidden sheet.',
  stomped:
    'The macro starts by itself and can reach outside the document, but its source code has been removed to hide this.',
  'escaped-names': 'The keywords that mark its scripts and actions are encoded to hide them.',
  'false-header': 'The file starts in an unusual way that Word accepts and scanners may miss.',
  'forced-object': 'The file makes Word load an embedded object as soon as you open it.',
  equation: 'An equation in the file is made to attack a flaw in Office’s old Equation Editor.',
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

function macroHeadline(macro: MacroDeeds): string {
  const can = list(abilities(macro).slice(0, ABILITIES_IN_HEADLINE));
  const clauses = [
    macro.runsOnOpening && 'runs on opening',
    can ? `can ${can}` : (macro.hiding.length > 0 || macro.isHiddenSheet) && 'hides what it does',
  ].filter(Boolean);
  const what = `This ${macro.noun} has a ${macro.language === 'js' ? 'script' : 'macro'}`;
  return `${what} that ${clauses.join(' and ') || 'Bytelens could not fully analyze'}`;
}

function describeMacro(macro: MacroDeeds): string {
  const { language, isHiddenSheet, runsOnOpening, isAutomatic } = macro;
  const others = abilities(macro).slice(ABILITIES_IN_HEADLINE);
  return sentences(
    abilities(macro).length === 0 && 'Reading the code does not show everything that it would do.',
    others.length > 0 && `The code can also ${list(others)}.`,
    language === 'xlm' && 'This is an Excel 4 macro, an old type that is now rare.',
    isHiddenSheet && TRICKS['hidden-sheet'],
    ...howItHides(macro),
    runsOnOpening &&
      (language === 'js'
        ? 'You would not have to click anything to start the script.'
        : 'The macro starts as soon as you click Enable Content.'),
    !isAutomatic && 'Harmless documents can also contain such code.',
  );
}

function adviceOnMacro({ isAutomatic, language }: MacroDeeds): string {
  const allow = language === 'js' ? 'allow anything that it asks for' : 'click Enable Content';
  return isAutomatic
    ? `Do not open this file, and do not ${allow}. ${ASK_THE_SENDER}`
    : `Open this file only if you were expecting it. Do not ${allow} unless you trust the author.`;
}

const NOT_LOOKED_FOR = `Bytelens does not visit links, or check whether the text is true. ${RARE_EXPLOITS}`;

function describePlain(plain: FindingData['document-plain']): string {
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
      `The ${noun} has ${countOf(macros, code)}${isAutomatic ? ', with code that runs on opening' : ''}. That code is readable, and does not download anything or start programs.`,
    `No ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(absent)} were found.`,
    sites > 0 && `The ${noun} links to ${countOf(sites, 'site')}.`,
    NOT_LOOKED_FOR,
  );
}

export const DOCUMENT_SENTENCES = {
  'document-macro': { headline: macroHeadline, detail: describeMacro, advice: adviceOnMacro },
  'document-command': {
    headline: ({ noun, isAutomatic }) =>
      `This ${noun} tries to start another program ${isAutomatic ? 'when you open it' : 'when you click in it'}`,
    detail: (command) =>
      sentences(
        `The command is ${quoted(command.line)}.`,
        command.via === 'dde' && 'It is in a DDE link, which works without macros.',
        abilities(command).length > 0 && `The command can ${list(abilities(command))}.`,
        ...howItHides(command),
      ),
  },
  'document-remote': {
    headline: ({ noun, kind, host }) =>
      `This ${noun} loads ${REMOTES[kind]} from ${host} when you open it`,
    detail: ({ kind, isShare }) =>
      sentences(
        kind === 'data'
          ? 'The owner of that server can see that you opened the file.'
          : 'The loaded content can contain code, and Bytelens cannot check it.',
        isShare && SENDS_SIGN_IN,
      ),
    advice: () =>
      `Open this file only if that site belongs to your own organisation, or you trust it. ${ASK_THE_SENDER}`,
    isCaveat: true,
  },
  'document-handler': {
    headline: () => 'A link in this file starts a Windows feature instead of opening a website',
    detail: ({ target }) => describeHandler(quoted(target)),
  },
  'document-program': {
    headline: ({ noun, runsCode }) =>
      `This ${noun} ${runsCode ? 'runs code on opening, and ' : ''}contains a program`,
    detail: ({ name }) =>
      `${quoted(name)} would run if you opened it. Documents do not need programs, and this is a common way to get malware past mail filters.`,
  },
  'document-trick': {
    headline: ({ noun }) => `This ${noun} uses a trick that is known from malware`,
    detail: ({ tricks }) => sentences(...tricks.map((trick) => TRICKS[trick])),
  },
  'document-unlocked': {
    detail: () =>
      `Bytelens decrypted the document, and checked it for macros, embedded files, remote templates and commands. ${NOT_LOOKED_FOR}`,
  },
  'document-plain': {
    headline: ({ noun }) => `No signs of malware in this ${noun}`,
    detail: describePlain,
    standsAlone: true,
  },

  'onenote-pages': {
    headline: () => 'Bytelens cannot read OneNote pages',
    detail: () =>
      'Bytelens checked the attached files and the links that it found, but the pages may show more.',
  },
  'old-encryption': {
    headline: () => 'This document uses an old type of encryption',
    detail: () =>
      'Bytelens cannot decrypt this type, even with the password. The sheets, fields and links were not checked.',
  },
  'compiled-macro': {
    headline: () => 'This macro may do more than its source code shows',
    detail: () =>
      'The compiled version of the macro mentions a way to start programs, and the source code does not. This may only be left over from deleted code. Bytelens cannot analyze compiled macros.',
  },
} satisfies Wordings;

const withTotal = (items: string[], count: number): string =>
  items.join(', ') + (count > items.length ? ` (${formatCount(count)} in all)` : '');

export const DOCUMENT_FACTS = {
  document: ({ counts, isPdf, ...found }) => [
    [isPdf ? 'Scripts' : 'Macros', withTotal(found.macros, counts.macros)],
    ['Starts by itself', found.autoStarts.join(', ')],
    ['Commands', found.commands.join('; ')],
    ['Loads', found.remotes.join(', ')],
    [isPdf ? 'Attachments' : 'Embedded files', withTotal(found.files, counts.files)],
    ['Links to', withTotal(found.sites, counts.sites)],
    ['Form', found.hasForm && 'Has fields to fill in'],
  ],
} satisfies FactWordings;
