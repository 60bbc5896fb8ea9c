// Sentences on installers, and on programs that are bundled with their runtime.
import { countOf, formatCount } from '../../common/format.ts';
import type { SetupCommand } from '../../formats/bundles/commands.ts';
import type { Several } from '../../formats/finding.ts';
import type { Ability } from '../../formats/inno/pascal-script.ts';
import { list, sentences, type FactRow, type FactWordings, type Wordings } from './wording.ts';

const someOf = ({ first, count }: Several): string =>
  `“${first}”${count > 1 ? ` and ${formatCount(count - 1)} more` : ''}`;

const ABILITIES: Record<Ability, string> = {
  run: 'start other programs',
  download: 'download files',
  registry: 'change the registry',
  write: 'write files',
  com: 'control other programs',
  libraries: 'call Windows or other libraries directly',
};

const ONLY_SEARCHED =
  'Bytelens searched the text in the code, but did not work out what the code does.';

export const SETUP_SENTENCES = {
  'runs-commands': {
    headline: () => 'This installer runs commands that Bytelens cannot judge',
    detail: (commands) =>
      `The installer runs ${someOf(commands)}. Harmless installers also run such commands.`,
  },
  'setup-code': {
    headline: () => 'This installer has its own code, which Bytelens cannot fully analyze',
    detail: ({ abilities }) =>
      sentences(
        abilities.length > 0 && `The code can ${list(abilities.map((it) => ABILITIES[it]))}.`,
        ONLY_SEARCHED,
        'Many harmless installers have such code.',
      ),
  },
  'msi-transforms': {
    headline: () => 'This installer can change its own steps',
    detail: () =>
      'Patches and installers in several languages work like this. Bytelens checked the files inside, but not the steps that could be added.',
    isCaveat: true,
  },
  'python-bytecode': {
    headline: () => 'Bytelens cannot fully analyze compiled Python',
    detail: () => ONLY_SEARCHED,
  },
  'library-code': {
    headline: ({ language }) => `These ${language} modules were not analyzed one by one`,
    detail: () => `They all belong to one library. ${ONLY_SEARCHED}`,
  },
  'files-beside': {
    headline: () => 'Part of this app is stored outside this file',
    detail: (files) => `The app keeps ${someOf(files)} in a folder next to this file.`,
    advice: () => 'Check the whole folder that this file is in.',
    isCaveat: true,
  },
  'signed-runtime': {
    detail: ({ count }) =>
      `The program includes ${countOf(count, 'file')} of the .NET runtime, signed by Microsoft and unchanged.`,
  },

  'unknown-version': {
    headline: ({ tool }) => `Bytelens cannot open this version of ${tool}`,
    detail: ({ version }) => `The version is “${version}”. The files inside were not checked.`,
  },
  'files-elsewhere': {
    headline: () => 'This installer gets files from somewhere else',
    detail: (files) =>
      `The installer downloads ${someOf(files)}, or takes ${files.count > 1 ? 'them' : 'it'} from the same folder. Bytelens can only check what is inside this file.`,
  },
} satisfies Wordings;

const WHEN: Record<SetupCommand['when'], string> = {
  install: 'Runs when installed',
  uninstall: 'Runs when uninstalled',
  shortcut: 'Its shortcut runs',
  'start-up': 'Starts with Windows',
};

/** Without the "v", a version of four numbers would be defanged as an address. */
const productRow = ({ product, version = '' }: { product?: string; version?: string }): FactRow => [
  'Product',
  product && `${product} ${version.replace(/^\d/, 'v$&')}`.trim(),
];

export const SETUP_FACTS = {
  setup: ({ kind, publisher, commands, commandCount, ...claims }) => [
    ['Installer', kind],
    productRow(claims),
    ['Claimed publisher', publisher],
    ...commands.map(({ when, line }): FactRow => [WHEN[when], line]),
    [
      'Also runs',
      commandCount > commands.length && `${formatCount(commandCount - commands.length)} more`,
    ],
  ],
  setupCode: ({ imports }) => [['Calls directly', imports.join(', ')]],
  bundle: ({ kind, starts, packages, ownFiles, libraryFiles, ...claims }) => [
    ['Bundle', kind],
    productRow(claims),
    ['Starts', starts.join(', ')],
    ['Modules and packages', packages?.join(', ')],
    [
      'Library files',
      libraryFiles > 0 && `${formatCount(libraryFiles)}, plus ${countOf(ownFiles, 'other file')}`,
    ],
  ],
} satisfies FactWordings;
