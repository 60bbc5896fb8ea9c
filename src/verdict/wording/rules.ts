// Sentences on YARA rules, and on certificates that have signed malware.
import type { AbusedCertificate } from '../../checks/certificates/abused.ts';
import type { RuleHit, RuleMatch } from '../../checks/rules/match.ts';
import type { PackMatch, PackResult } from '../../checks/rules/packs/pack.ts';
import { countOf, formatHex } from '../../common/format.ts';
import type { Skipped } from '../../report/report.ts';
import { wording } from './wording.ts';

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

const WEIGHT: Record<PackMatch['kind'], string> = {
  malware: '',
  tool: ' Attackers use this tool, but it has honest uses too.',
  trait: ' The rule describes a technique, and no one family.',
  generated: ' A program wrote this rule, and such rules sometimes match shared library code.',
};

export const RULE_FINDINGS = {
  'rule-match': wording<{ matches: Pick<RuleMatch, 'rule' | 'hits'>[] }>({
    headline: ({ matches }) => `It matches ${countOf(matches.length, 'rule')} of yours`,
    message({ matches }) {
      const named = matches.map(({ rule, hits }) => `${rule}${places(hits)}`);
      return `It matches ${listSome(named, MAX_NAMED_RULES)}.`;
    },
    advice: () => 'Do not open it until you have read what matched.',
  }),
  'pack-match': wording<PackMatch>({
    headline({ family, kind }) {
      if (!family) return 'It matches a rule for a technique of malware';
      return `It matches a rule for ${kind === 'tool' ? 'the tool ' : ''}${family}`;
    },
    message: ({ family, kind, rule, pack, author, date, hits }) =>
      `${family ? `${family}: it` : 'It'} matches ${rule}${places(hits)}, a rule of ${date} in ${pack}’s pack${author ? `, by ${author}` : ''}.${WEIGHT[kind]}`,
    advice: ({ kind }) =>
      kind === 'malware'
        ? 'Do not open it. If it has already run, disconnect that computer, and change your passwords from another one.'
        : 'Do not open it unless you know what it is and got it from its publisher.',
  }),
  'abused-certificate': wording<AbusedCertificate>({
    headline: () => 'Its certificate has been used to sign malware',
    message: ({ signer, thumbprint, malware, list, date }) =>
      `It bears the certificate of ${signer} (thumbprint ${thumbprint}), which ${list}’s list of ${date} reports as used to sign ${malware ?? 'malware'}. Such certificates are stolen, or bought under a false name, so the signature counts for nothing.`,
    advice: () =>
      'Do not run it. If you need this software, get a current copy from its publisher’s own site.',
  }),
};

export const RULE_GAPS = {
  'rules-skipped': wording<{ cause: string }>({
    headline: () => 'Your rules did not check it',
    message: ({ cause }) => `Your rules did not check it. ${cause}`,
  }),
  'packs-failed': wording<{ cause: string }>({
    headline: () => 'It was not checked for known families',
    message: ({ cause }) => `The rule packs did not check it. ${cause}`,
  }),
  'certificate-unchecked': wording<{ cause: string }>({
    message: ({ cause }) => `Its certificate was not looked up among the abused ones. ${cause}`,
  }),
};

/** What to say where the packs gave no finding. */
export function describePacks(packs: PackResult | Skipped): string | null {
  if ('skipped' in packs) return `Not looked for. ${packs.skipped}`;
  if (packs.matches.length > 0) return null;
  const used = packs.used.map(({ title, date }) => `${title} (${date})`).join(', ');
  return `No rule matches in the packs of ${used}. Newer or packed malware would not match either.`;
}
