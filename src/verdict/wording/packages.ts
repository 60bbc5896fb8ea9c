// Sentences on packages, extensions and Java: what installing or running one would do.
import { countOf } from '../../common/format.ts';
import type { JavaAbility, JavaCan } from '../../formats/java/codes.ts';
import type {
  ExtensionAbility,
  ExtensionReach,
  Installed,
  Moment,
  PackageRuns,
} from '../../formats/packages/codes.ts';
import { sitesNamed } from './deeds.ts';
import { leadingDeeds } from './scripts.ts';
import {
  firstFew,
  list,
  nounOf,
  sentences,
  shortName,
  type FactWordings,
  type Wordings,
} from './wording.ts';

const MAX_NAMED_SITES = 3;
const MAX_HEADLINE_COMMAND = 30;

/** The start of a sentence that goes on with what runs, and the label of its row. */
const MOMENTS: Record<Moment, [opening: string, label: string]> = {
  install: ['Installing this runs', 'On installing'],
  uninstall: ['Uninstalling this runs', 'On removing'],
  'open-folder': ['Opening this folder in VS Code runs', 'On opening the folder'],
  'start-up': ['Once installed, this automatically runs', 'At start-up'],
  login: ['Each time the computer starts, this runs', 'When the computer starts'],
  launch: ['Opening this runs', 'On opening'],
  use: ['Using this runs', 'On use'],
  import: ['Importing this runs', 'On importing'],
};

function describeInstalled({ files, services }: Installed): string {
  const alsoServices =
    services > 0 && (services === 1 ? 'a service' : countOf(services, 'service'));
  return `installs ${[countOf(files, 'file'), alsoServices].filter(Boolean).join(' and ')}`;
}

function headlineOn(
  { when, file, command = '', deeds, installed }: PackageRuns,
  noun: string,
): string {
  const [leading] = leadingDeeds(deeds);
  if (installed && deeds.source && when === 'install')
    return `Installing this runs a script as root, which ${leading}`;
  if (installed)
    return `This ${noun} ${describeInstalled(installed)}, and runs a script as root${when === 'uninstall' ? ' when it is removed' : ''}`;
  const name = file
    ? shortName(file)
    : command && command.length <= MAX_HEADLINE_COMMAND && `“${command}”`;
  const what = name
    ? `${name}${leading && `, which ${leading}`}`
    : `a command${leading && ` that ${leading}`}`;
  return `${MOMENTS[when][0]} ${what}`;
}

// prettier-ignore
const EXTENSION_ABILITIES: Record<ExtensionAbility, string> = {
  cookies: 'read your cookies',
  pages: 'read and change pages',
  traffic: 'watch your web traffic',
  debugger: 'take full control of your tabs',
  programs: 'talk to programs on your computer',
  proxy: 'send your web traffic through another computer',
  mail: 'read your e-mail',
  history: 'read your browsing history',
  clipboard: 'read what you copy',
  screen: 'record your screen',
  extensions: 'turn off other extensions',
  search: 'change your search engine, home page or new tab',
  files: 'read the files that you open in the browser',
  'current-page': 'read the page that is open when you click on it',
  personal: 'see personal details, such as your location, e-mail address or bookmarks',
  downloads: 'download files',
  tabs: 'see which sites you visit',
};

function sitesOf({ sites }: ExtensionReach): string {
  if (sites === 'all') return 'every site';
  return sites.length > MAX_NAMED_SITES ? countOf(sites.length, 'site') : list(sites);
}

const JAVA_ABILITIES: Record<JavaAbility, string> = {
  start: 'start programs',
  load: 'load more code',
  native: 'load machine code',
  network: 'use the internet',
  clipboard: 'read what you copy',
  screen: 'take screenshots',
  reflect: 'call code by names that it works out while running',
  delete: 'delete files',
};

function javaDeeds({ abilities }: Pick<JavaCan, 'abilities'>): string[] {
  const loadsFromInternet = abilities.includes('load') && abilities.includes('network');
  return abilities
    .filter((ability) => !(loadsFromInternet && ability === 'network'))
    .map((ability) =>
      loadsFromInternet && ability === 'load'
        ? 'load code from the internet'
        : JAVA_ABILITIES[ability],
    );
}

export const PACKAGE_SENTENCES = {
  'package-runs': {
    headline: (runs, file) => headlineOn(runs, nounOf(file)),
    detail({ file, command, deeds, installed, isAlarm }) {
      const [leading, others] = leadingDeeds(deeds);
      return sentences(
        installed && 'Root is the account that can change anything on the computer.',
        installed && file && `The script is ${shortName(file)}${leading && `, and it ${leading}`}.`,
        command &&
          (file || installed || command.length > MAX_HEADLINE_COMMAND) &&
          `The command is “${command}”.`,
        others.length > 0 && `That code also ${list(others)}.`,
        deeds.kinds.includes('download') && sitesNamed(deeds),
        isAlarm
          ? 'Malware does this, and ordinary packages seldom do.'
          : 'Many ordinary packages run code in this way, and harmful ones do too.',
      );
    },
    advice: ({ isAlarm }) =>
      isAlarm ? '' : 'Continue only if you expect that, and you trust the publisher.',
    isReason: true,
  },
  'package-plain': {
    headline: ({ installed }, file) =>
      installed
        ? `This ${nounOf(file)} ${describeInstalled(installed)}, and runs no script`
        : `No signs of malware. Installing this ${nounOf(file)} runs no code`,
    detail: () => 'Its code runs when you use it. Other packages that it needs were not checked.',
    standsAlone: true,
  },
  'extension-can': {
    headline(reach) {
      const [first] = reach.abilities;
      if (!first) return 'This extension asks for no far-reaching permission';
      return `This extension can ${EXTENSION_ABILITIES[first]}${reach.sites.length > 0 ? ` on ${sitesOf(reach)}` : ''}`;
    },
    detail: ({ abilities: [, ...others], codeFrom, updatesFrom, isBroad }) =>
      sentences(
        others.length > 0 &&
          `It can also ${list(others.map((ability) => EXTENSION_ABILITIES[ability]))}.`,
        codeFrom.length > 0 &&
          `It may load code from ${list(codeFrom)}, which Bytelens cannot check.`,
        updatesFrom && `It updates itself from ${updatesFrom}, not from a store.`,
        isBroad
          ? 'Some extensions, such as ad blockers, need this much. A harmful one can use it to take over your accounts.'
          : 'A later update could ask for more.',
      ),
    advice: ({ isBroad }) =>
      isBroad ? 'Install it only if you expect that, and its purpose needs it.' : '',
    isReason: true,
  },
  'java-can': {
    headline(can) {
      const deeds = javaDeeds(can).filter((deed) => deed !== JAVA_ABILITIES.delete);
      if (deeds.length > 0) return `This Java code can ${list(deeds.slice(0, 2))}`;
      return can.hosts.length > 0 ? `This Java code mentions the website ${can.hosts[0]}` : '';
    },
    detail(can) {
      const others = javaDeeds(can).slice(2);
      const isQuiet = can.abilities.every((ability) => ability === 'delete');
      return sentences(
        isQuiet &&
          'Bytelens found no call that starts a program, loads more code or uses the internet.',
        others.length > 0 && `It can also ${list(others)}.`,
        !isQuiet && can.hosts.length > 0 && `The code mentions ${list(can.hosts)}.`,
        !isQuiet && 'Both ordinary programs and malware do this.',
      );
    },
    advice: (can) =>
      javaDeeds(can).length + can.hosts.length > 0
        ? 'Use it only if you expect that, and you trust where it came from.'
        : '',
  },
  'java-steals': {
    headline: () => 'This Java code can read passwords or keys, and send them away',
    detail: ({ place }) =>
      `The same class names “${place}” and uses the internet. Malware does this, and ordinary programs seldom do.`,
  },
  'java-hides': {
    headline: () => 'This Java code hides what it does',
    detail: ({ hidden, abilities }) =>
      sentences(
        `The text “${hidden}” is encoded, so that people and virus scanners cannot read it.`,
        abilities.length > 0 && `The code can ${list(javaDeeds({ abilities }))}.`,
      ),
  },
} satisfies Wordings;

export const PACKAGE_FACTS = {
  manifest: ({ name, version, hooks }) => [
    ['Claimed name', name && [name, version].filter(Boolean).join(' ')],
    ...hooks.map((hook): [string, string] => [
      MOMENTS[hook.when][1],
      'command' in hook ? hook.command : hook.file,
    ]),
  ],
  extension: ({ permissions, scripts }) => [
    ['Permissions', firstFew(permissions)],
    ['Scripts', firstFew(scripts)],
  ],
} satisfies FactWordings;
