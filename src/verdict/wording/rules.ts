// Sentences on the matches of YARA rules.
import type { RuleHit } from '../../checks/rules/match.ts';
import type { PackMatch, PackResult } from '../../checks/rules/packs/pack.ts';
import type { Skipped } from '../../common/errors.ts';
import { formatCount, formatHex } from '../../common/format.ts';
import { sentences, type Wordings } from './wording.ts';

const MAX_NAMED_RULES = 5;
const MAX_NAMED_STRINGS = 3;

const listSome = (items: string[], most: number): string =>
  `${items.slice(0, most).join(', ')}${items.length > most ? ' and more' : ''}`;

/** The first place of each string, in brackets. Many rules leave their strings unnamed, as `$`. */
function places(hits: RuleHit[]): string {
  const firsts = hits
    .filter(({ pattern }, i) => pattern === '$' || pattern !== hits[i - 1]?.pattern)
    .map(({ pattern, offset }) => `${pattern === '$' ? '' : `${pattern} `}at ${formatHex(offset)}`);
  return hits.length > 0 ? ` (${listSome(firsts, MAX_NAMED_STRINGS)})` : '';
}

const RULE_KINDS: Record<PackMatch['kind'], string> = {
  malware: '',
  tool: 'Attackers use this tool, but it also has legitimate uses.',
  trait: 'The rule describes a technique, not one malware family.',
  generated: 'The rule was generated automatically, and such rules sometimes match harmless code.',
};

export const RULE_SENTENCES = {
  'rule-match': {
    headline: ({ matches }) => `This file matches ${formatCount(matches.length)} of your rules`,
    detail({ matches }) {
      const named = matches.map(({ rule, hits }) => `${rule}${places(hits)}`);
      return `Matched: ${listSome(named, MAX_NAMED_RULES)}.`;
    },
    advice: () => 'Do not open the file until you have looked at what matched.',
  },
  'pack-match': {
    headline({ family, kind }) {
      if (!family) return 'This file matches a rule for a malware technique';
      return `This file matches a rule for the ${kind === 'tool' ? 'tool' : 'malware'} ${family}`;
    },
    detail: ({ kind, rule, pack, author, date, hits }) =>
      sentences(
        `The rule is ${rule}${places(hits)}, dated ${date}, from ${pack}${author ? `, by ${author}` : ''}.`,
        RULE_KINDS[kind],
      ),
    advice: ({ kind }) =>
      kind === 'malware'
        ? 'Do not open this file. If you have already run it, disconnect that computer from the network, and change your passwords from another device.'
        : 'Do not open this file unless you know what it is and got it from its publisher.',
  },

  'rules-skipped': {
    headline: () => 'Your rules could not check this file',
    detail: ({ cause }) => cause,
  },
  'packs-failed': {
    headline: () => 'The rules for known malware could not check this file',
    detail: ({ cause }) => cause,
  },
} satisfies Wordings;

export const NO_RULE_MATCHES = 'None of your rules matches this file.';

/** What to say where the packs gave no finding. */
export function describePacks(packs: PackResult | Skipped): string | null {
  if ('skipped' in packs) return `Not checked. ${packs.skipped}`;
  if (packs.matches.length > 0) return null;
  const used = packs.used.map(({ title, date }) => `${title} (${date})`).join(', ');
  return `No match in the rules from ${used}. These rules do not find newer or packed malware.`;
}
