// The findings and gaps of the checks that are not tied to one format.
import type { Signature } from '../authenticode/signature.ts';
import type { BehaviourEvidence } from './behaviours/rule-set.ts';
import type { BehaviourId } from './behaviours/rule.ts';
import type { AbusedCertificate } from './certificates/abused.ts';
import type { ChecksumResult } from './checksum/results.ts';
import type { Disguise } from './disguise.ts';
import type { ExactMatch, NearMatch } from './library/match.ts';
import type { RuleMatch } from './rules/match.ts';
import type { PackMatch } from './rules/packs/pack.ts';

declare module '../formats/finding.ts' {
  interface FindingData {
    disguise: Disguise;
    'wrong-name': { type: string; extension: string };
    'checksum-match': { result: ChecksumResult };
    'checksum-mismatch': { result: ChecksumResult };
    /** `isRequired`: it was given on the command line, where a script relies on the comparison. */
    'checksum-unusable': { result: ChecksumResult; isRequired?: boolean };
    'trusted-signature': { signer: string; isApple?: boolean };
    'untrusted-signature': Pick<Signature, 'fault' | 'signerName'>;
    'broken-signature': Pick<Signature, 'fault' | 'signerName'>;
    'abused-certificate': AbusedCertificate;
    behaviour: {
      id: BehaviourId;
      attack: { id: string; name: string };
      /** Among ordinary programs. */
      share: number;
      evidence: BehaviourEvidence[];
    };
    behaviours: { ids: BehaviourId[]; share: number; isGrave: boolean };
    'behaviours-unclear': { ids: BehaviourId[] };
    'rule-match': { matches: Pick<RuleMatch, 'rule' | 'hits'>[] };
    'pack-match': PackMatch & { isProgram: boolean; isForUnix: boolean };
    'known-bad': ExactMatch;
    'known-good': ExactMatch;
    'good-mark-outweighed': ExactMatch;
    'like-bad': Omit<NearMatch, 'chance'> & { isSigned: boolean };
    'like-good': Omit<NearMatch, 'chance'>;
  }

  interface GapData {
    'beside-signature': { bytes: number };
    'certificate-unchecked': { cause: string };
    'rules-skipped': { cause: string };
    'packs-failed': { cause: string };
    'library-unchecked': { cause: string };
  }
}
