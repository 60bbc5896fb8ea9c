// Sentences on scripts: what running one would do.
import type { Deeds } from '../../formats/script/judge.ts';
import type { Theft } from '../../formats/script/theft.ts';
import type { ActionKind } from '../../formats/script/word.ts';
import { ACTIONS, deedsIn, howItHides, sitesNamed, describeRisk } from './deeds.ts';
import { list, sentences, type FactWordings, type Wordings } from './wording.ts';

const NEVER_A_SCRIPT = 'If someone told you that it is an invoice, an order or a photo, delete it.';

const ONLY_IF_ASKED_FOR = `Run this script only if you asked for it and you trust its author. ${NEVER_A_SCRIPT}`;

const withoutKinds = (deeds: Deeds, ...named: ActionKind[]): Deeds => ({
  ...deeds,
  kinds: deeds.kinds.filter((kind) => !named.includes(kind)),
});

/** The deeds that the headline has not named. */
const alsoDoes = (others: string[]): string | false =>
  others.length > 0 && `The script also ${list(others)}.`;

const THEFTS: Record<Theft, [headline: string, named: ActionKind[]]> = {
  secrets: ['reads passwords, keys or tokens, and sends data away', ['steal', 'send']],
  password: ['asks for your password in a window of its own', ['prompt']],
  'remote-shell': ['lets another computer run commands on yours', ['remote-shell']],
};

const runsWhatItDownloads = ({ kinds }: Deeds): boolean =>
  kinds.includes('download') && kinds.includes('evaluate');

/** The two most serious deeds, for a headline, and then the rest. */
export function leadingDeeds(deeds: Deeds): [string, string[]] {
  if (!runsWhatItDownloads(deeds))
    return [list(deedsIn(deeds).slice(0, 2)), deedsIn(deeds).slice(2)];
  const [downloads] = deedsIn({ ...deeds, kinds: ['download'] });
  return [`${downloads}, and runs code`, deedsIn(withoutKinds(deeds, 'download', 'evaluate'))];
}

export const SCRIPT_SENTENCES = {
  'script-steals': {
    headline: ({ theft }) => `This script ${THEFTS[theft][0]}`,
    detail: (deeds) =>
      sentences(
        alsoDoes(deedsIn(withoutKinds(deeds, ...THEFTS[deeds.theft][1]))),
        sitesNamed(deeds),
        'Malware does this, and ordinary scripts seldom do.',
      ),
  },
  'script-hides': {
    headline(deeds) {
      const [first] = deedsIn(withoutKinds(deeds, 'hide'));
      return first ? `This script secretly ${first}` : 'This script hides what it does';
    },
    detail: (deeds) =>
      sentences(
        ...howItHides(deeds),
        deeds.kinds.includes('hide') && 'The script hides its window.',
        alsoDoes(deedsIn(withoutKinds(deeds, 'hide')).slice(1)),
        sitesNamed(deeds),
      ),
  },
  'script-scrambled': {
    headline: () => 'This file’s code is scrambled on purpose',
    detail: () =>
      'Bytelens cannot tell what the code would do. Scrambled (obfuscated) code is common in malware and rare elsewhere.',
  },
  'script-reaches-out': {
    headline: (deeds) => `This script ${leadingDeeds(deeds)[0] || 'contains encoded data'}`,
    detail: (deeds) =>
      sentences(
        alsoDoes(leadingDeeds(deeds)[1]),
        'Bytelens cannot tell whether the script is harmful, because both malware and ordinary install scripts do this.',
      ),
    advice: () => ONLY_IF_ASKED_FOR,
  },
  'script-downloader': {
    headline: ({ source }) =>
      `This script downloads code${source ? ` from ${source}` : ''} and runs it`,
    detail: (deeds) =>
      sentences(
        alsoDoes(deedsIn(withoutKinds(deeds, 'download', 'run', 'evaluate'))),
        deeds.risk && describeRisk(deeds.risk),
        'Malware often starts with a script like this.',
      ),
  },
  'script-names-site': {
    headline: ({ host }) => `This script mentions the website ${host}`,
    detail: () => 'Bytelens cannot tell whether the script downloads anything from there.',
    advice: () => ONLY_IF_ASKED_FOR,
  },
  'script-indirect': {
    headline: () => 'Bytelens cannot tell what this script does',
    detail: () =>
      'The script builds its commands while it runs, so they cannot be read in advance.',
    advice: () => `Do not run this script unless you trust its author. ${NEVER_A_SCRIPT}`,
  },
  'script-plain': {
    detail: (deeds) =>
      sentences(
        deeds.kinds.length > 0 && `The script ${list(deedsIn(deeds))}.`,
        `Bytelens found ${deeds.kinds.includes('download') ? '' : 'no download, '}no hidden command and nothing that makes it run each time the computer starts. Any programs that the script starts were not checked.`,
      ),
    advice: () =>
      'A script can do anything that you can do on your computer. Run it only if you know what it is for.',
  },
} satisfies Wordings;

export const SCRIPT_FACTS = {
  script: ({ actions }) =>
    actions.map(({ kind, quote, line }) => [
      ACTIONS[kind][0],
      `${line === null ? 'Hidden' : `Line ${line}`}: ${quote}`,
    ]),
} satisfies FactWordings;
