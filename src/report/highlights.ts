// What is worth reading right after the verdict.
import type { Capability } from '../formats/pe/evidence/evidence.ts';
import type { Report } from './report.ts';
import type { Signature } from '../authenticode/signature.ts';
import { describeOpinion } from '../verdict/wording/opinion.ts';
import { describePacks, NO_RULE_MATCHES } from '../verdict/wording/rules.ts';
import type { FactRow } from '../verdict/wording/wording.ts';

const MAX_CAPABILITIES = 2;

/** A label and a sentence, which may quote the file. */
export type TextRow = [label: string, text: string];

/** The findings that support the verdict, and that its own sentences do not mention. */
export function otherEvidence({ file, findings, verdict }: Report): Report['findings'] {
  const lead = findings.find(({ code }) => code === verdict.basis);
  const isCleared = verdict.level === 'no-signs';
  return findings.filter((finding) => {
    const { code, severity, message } = finding;
    if (code === 'holds-alarm' && finding.inner.name === verdict.blame) return false;
    if (code === 'container' || [lead?.message, ...verdict.caveats].includes(message)) return false;
    if (code === 'mail-links' || (code !== 'holds' && verdict.explanation.includes(message)))
      return false;
    if (code === 'holds') return verdict.blame !== null && file.role === 'program';
    if (severity === 'clear') return isCleared || code === 'trusted-signature';
    return severity !== 'undecided' || verdict.level === 'not-assessed';
  });
}

export function highlightsOf({
  pe,
  signature,
  evidence,
  rules,
  packs,
  opinion,
}: Report): TextRow[] {
  const rare = evidence?.capabilities.filter(({ rarity }) => rarity === 'rare') ?? [];
  const rows: FactRow[] = [
    ['Signature', pe && signature?.status === 'none' && signature.summary],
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
    ['Known families', pe && packs && describePacks(packs)],
    ['Your rules', rules && 'matches' in rules && rules.matches.length === 0 && NO_RULE_MATCHES],
    ['Second opinion', opinion && describeOpinion(opinion)],
  ];
  return rows.filter((row): row is TextRow => Boolean(row[1]));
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

/** The ATT&CK techniques of its findings, and of those abilities that few ordinary programs have. */
export function techniquesOf({ findings, evidence }: Report): Capability['attack'][] {
  const techniques = [
    ...findings.flatMap((finding) =>
      'attack' in finding ? (finding.attack as Capability['attack']) : [],
    ),
    ...(evidence?.capabilities ?? [])
      .filter(({ rarity }) => rarity === 'rare')
      .map(({ attack }) => attack),
  ];
  return [...new Map(techniques.map((technique) => [technique.id, technique])).values()];
}
