// The evidence, other than the header, that can turn a fairly high score into an alarm.
import type { Signature } from '../authenticode/signature.ts';
import type { Finding, Gap } from '../formats/finding.ts';
import type { ProgramEvidence } from '../formats/pe/evidence/evidence.ts';
import type { Support } from './codes.ts';
import { RARE_BEHAVIOUR } from './policy.ts';

/** These sign every program that they publish, and are the names that malware borrows most. */
const ALWAYS_SIGN =
  /^(?:microsoft|google|adobe|apple|oracle|mozilla|intel|nvidia|amazon|cisco|vmware|zoom|dropbox|teamviewer)\b/i;

export interface OtherEvidence {
  /** Those of the stages that have run so far. */
  found: (Finding | Gap)[];
  evidence?: Pick<ProgramEvidence, 'version'> | null;
  signature?: Pick<Signature, 'trusted' | 'signatures'>;
  isMailed?: boolean;
}

export function supportFrom({ found, evidence, signature, isMailed }: OtherEvidence): Support[] {
  const behaviours = found.filter((item) => item.code === 'behaviour');
  const claims = [
    evidence?.version?.strings.find(({ name }) => name === 'CompanyName')?.value,
    signature?.signatures[0]?.signer?.name,
  ];
  const applies: Partial<Record<Support, boolean>> = {
    'rare-behaviour': behaviours.some(
      ({ id, share }) => id !== 'obfuscated' && share < RARE_BEHAVIOUR,
    ),
    'unknown-packer': found.some(
      (item) =>
        item.code === 'upx-changed' || (item.code === 'packed' && item.packer === 'unknown'),
    ),
    'unexplained-data': found.some(({ code }) => code === 'unexplained-overlay'),
    obfuscation: behaviours.some(({ id }) => id === 'obfuscated'),
    'false-publisher':
      !signature?.trusted && claims.some((name) => ALWAYS_SIGN.test(name?.trim() ?? '')),
    mailed: isMailed,
  };
  return (Object.keys(applies) as Support[]).filter((support) => applies[support]);
}
