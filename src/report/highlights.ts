import { formatPercent } from '../common/format.ts';
import type { Opinion, Report, Skipped } from './report.ts';
import type { Signature } from '../authenticode/signature.ts';

const MAX_CAPABILITIES = 2;

/** A label and a sentence, which may quote the file. */
export type Finding = [label: string, text: string];

function describeOpinion(opinion: Opinion | Skipped): string {
  if ('skipped' in opinion) return opinion.skipped;
  const { model, method, malware, score, accuracy } = opinion;
  return `Your model “${model}” (${method}) says ${malware ? 'malware' : 'ordinary'} (score ${score.toFixed(2)}). It was right on ${formatPercent(accuracy)} of its own table, which says little of other files. It has no say in the verdict.`;
}

/** The few facts worth reading right after the verdict. Alerts are not repeated here. */
export function findingsOf({ pe, signature, evidence, rules, opinion }: Report): Finding[] {
  const rare = evidence?.capabilities.filter(({ rarity }) => rarity === 'rare') ?? [];
  const findings: [string, string | false | null | undefined][] = [
    ['Signature', pe && signature?.status !== 'broken' && signature?.summary],
    ['Made with', evidence?.builtWith.map(({ name }) => name).join(', ')],
    [
      'Rights',
      evidence?.manifest?.privilege === 'requireAdministrator' && evidence.manifest.summary,
    ],
    [
      'Unusual',
      rare
        .slice(0, MAX_CAPABILITIES)
        .map(({ name, usual }) => `${name}. ${usual}`)
        .join(' '),
    ],
    [
      'Your rules',
      rules && 'matches' in rules && rules.matches.length === 0 && 'None of them matches.',
    ],
    ['Second opinion', opinion && describeOpinion(opinion)],
  ];
  return findings.filter((finding): finding is Finding => Boolean(finding[1]));
}

/** A word or two for a table. */
export function describeSignature({ status, trusted }: Signature): string {
  const untrusted = {
    none: 'None',
    intact: 'Not trusted',
    broken: 'Broken',
    unchecked: 'Unchecked',
  };
  return trusted ? 'Trusted' : untrusted[status];
}
