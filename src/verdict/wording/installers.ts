// Sentences on installers, and on programs that are bundled with their runtime.
import { countOf, formatCount } from '../../common/format.ts';
import type { Command, SetupFacts } from '../../formats/bundles/commands.ts';
import type { Ability } from '../../formats/inno/pascal-script.ts';
import { wording, type FactRow } from './wording.ts';

interface Some {
  first: string;
  count: number;
}

const someOf = ({ first, count }: Some): string =>
  `“${first}”${count > 1 ? ` and ${formatCount(count - 1)} more` : ''}`;

const inWords = new Intl.ListFormat('en-GB');
const ABILITIES: Record<Ability, string> = {
  run: 'start other programs',
  download: 'download files',
  registry: 'change the registry',
  write: 'write files',
  com: 'control other programs',
  libraries: 'call Windows or other libraries directly',
};

export const SETUP_FINDINGS = {
  'runs-commands': wording<Some>({
    headline: () => 'It runs commands that Bytelens cannot vouch for',
    message: (commands) =>
      `It does more than start its own files: it runs ${someOf(commands)}. Ordinary installers do such things too.`,
  }),
  'setup-code': wording<{ abilities: Ability[] }>({
    headline: () => 'The installer has code of its own, which cannot be fully judged',
    message: ({ abilities }) =>
      `${abilities.length > 0 ? `It is able to ${inWords.format(abilities.map((it) => ABILITIES[it]))}. ` : ''}Its text was searched, but its logic was not followed. Many ordinary installers have such code.`,
  }),
  'msi-transforms': wording({
    headline: () => 'It can change its own steps, which cannot be judged',
    message: () =>
      'It holds changes to an installer, as patches and installers in several languages do. Its files were checked, but not the steps that those changes may add.',
    isCaveat: true,
  }),
  'python-bytecode': wording({
    headline: () => 'Compiled Python cannot be fully judged',
    message: () => 'Its text was searched, but its logic was not followed.',
  }),
  'library-code': wording<{ language: string }>({
    headline: ({ language }) => `These ${language} modules were not judged one by one`,
    message: () =>
      'They are the modules of one library, joined. Their text was searched, but their logic was not followed.',
  }),
  'files-beside': wording<Some>({
    headline: () => 'Part of this app lies beside it',
    message: (files) => `It keeps ${someOf(files)} in a folder beside it, not in this file.`,
    advice: () => 'Check the whole folder that it is in.',
    isCaveat: true,
  }),
  'signed-runtime': wording<{ count: number }>({
    message: ({ count }) =>
      `It holds ${countOf(count, 'file')} of the .NET runtime, signed by Microsoft and unchanged.`,
  }),
};

export const SETUP_GAPS = {
  'unknown-version': wording<{ tool: string; version: string }>({
    headline: ({ tool }) => `Bytelens cannot open this version of ${tool}`,
    message: ({ tool, version }) =>
      `Its ${tool} data is marked “${version}”, a version that Bytelens does not know, so its files were not checked.`,
  }),
  'files-elsewhere': wording<Some>({
    headline: () => 'It installs files that it does not hold',
    message: (files) =>
      `It downloads ${someOf(files)}, or takes ${files.count > 1 ? 'them' : 'it'} from files beside it. What is not in this file cannot be checked.`,
  }),
};

const WHEN: Record<Command['when'], string> = {
  install: 'Runs on installing',
  uninstall: 'Runs on uninstalling',
  shortcut: 'Its shortcut runs',
  'start-up': 'Starts with Windows',
};

interface BundleFacts {
  kind: string;
  product?: string;
  version?: string;
  /** The author's code that it starts. */
  starts: string[];
  packages?: string[];
  ownFiles: number;
  /** Those of a runtime, or of packages. */
  libraryFiles: number;
}

/** Without the "v", a version of four numbers would be defanged as an address. */
const productRow = ({ product, version = '' }: { product?: string; version?: string }): FactRow => [
  'Product',
  product && `${product} ${version.replace(/^\d/, 'v$&')}`.trim(),
];

export const SETUP_FACTS = {
  setup: ({ kind, publisher, commands, commandCount, ...claims }: SetupFacts): FactRow[] => [
    ['Installer', kind],
    productRow(claims),
    ['Claimed publisher', publisher],
    ...commands.map(({ when, line }): FactRow => [WHEN[when], line]),
    [
      'Also runs',
      commandCount > commands.length && `${formatCount(commandCount - commands.length)} more`,
    ],
  ],
  setupCode: ({ imports }: { imports: string[] }): FactRow[] => [
    ['Calls directly', imports.join(', ')],
  ],
  bundle: ({
    kind,
    starts,
    packages,
    ownFiles,
    libraryFiles,
    ...claims
  }: BundleFacts): FactRow[] => [
    ['Bundle', kind],
    productRow(claims),
    ['Starts', starts.join(', ')],
    ['Modules and packages', packages?.join(', ')],
    [
      'Library files',
      libraryFiles > 0 && `${formatCount(libraryFiles)}, beside ${countOf(ownFiles, 'other file')}`,
    ],
  ],
};
