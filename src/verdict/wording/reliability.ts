// Sentences on how often the check behind a verdict is wrong.
import type { Detection } from '../../checks/models/answers.ts';
import { CALIBRATION } from '../../checks/models/calibration.ts';
import { formatCount, formatPercent } from '../../common/format.ts';
import type { Tool } from '../../formats/pe/evidence/evidence.ts';
import { headerVector } from '../../formats/pe/header-vector.ts';
import { kindOf, type ProgramKind } from '../../formats/pe/kind.ts';
import type { PeLayout } from '../../formats/pe/parse.ts';
import { rareToolchainOf, targetOf } from '../scores.ts';
import { KIND_NAMES, TARGET_NAMES } from './models.ts';

/** The parts of a report that decide which error rates apply. */
interface ScoredFile {
  verdict: { basis: string | null; detection: Detection | null; wholeFileScore: number | null };
  pe?: PeLayout | null;
  evidence?: { builtWith: Tool[] } | null;
  signature?: { trusted: boolean };
}

/** Others measured this; src/checks/models/card.md gives the source. */
const REPORTED_RECALL =
  'Others report that 88.5% of malware from late 2024 gets a score at which Bytelens never says “No signs”. How much malware Bytelens calls suspicious is known only for an old collection.';

function wholeFileReliability(kind: ProgramKind | 'trusted', toolchain?: string): string[] {
  const { files, publishers, suspicious, malwareLike } = CALIBRATION.falseAlarms[kind];
  const peers = kind === 'trusted' ? 'programs with' : `${KIND_NAMES[kind]} without`;
  return [
    `In testing on ${formatCount(files)} ordinary ${peers} a trusted signature, from ${publishers} publishers, Bytelens called ${formatPercent(suspicious)} suspicious or worse, and ${formatPercent(malwareLike)} malware-like.`,
    ...(toolchain ? [`Expect more false alarms than that among small ${toolchain} programs.`] : []),
    REPORTED_RECALL,
  ];
}

const PACK_RELIABILITY =
  'This result comes from a rule. Bytelens leaves out the rules that matched ordinary programs in testing. How often the other rules are wrong is not known.';

/** A trusted signature clears a program only because the models raised no alarm. */
const RESTS_ON_MODELS = /^(?:whole-file-|header-|models-|untrained-|trusted-signature)/;

/** The measured error rates of the check that decided. */
export function reliabilityOf({ pe, evidence, signature, verdict }: ScoredFile): string[] {
  const { basis, detection, wholeFileScore } = verdict;
  if (basis === 'pack-match') return [PACK_RELIABILITY];
  if (basis && !RESTS_ON_MODELS.test(basis)) return [];
  if (pe && wholeFileScore !== null) {
    const target = targetOf(pe);
    if (target)
      return [
        `How often the models are wrong about ${TARGET_NAMES[target]} has not been measured.`,
      ];
    if (signature?.trusted) return wholeFileReliability('trusted');
    return wholeFileReliability(kindOf(headerVector(pe)), rareToolchainOf(evidence));
  }
  if (!detection) return [];
  const { falseAlarms, ordinaryFiles, current, missed, malwareFiles } = detection.calibration;
  return [
    `In testing, the header model called ${formatPercent(falseAlarms.suspicious)} of ${formatCount(ordinaryFiles)} ordinary ${KIND_NAMES[detection.kind]} suspicious or worse, and ${formatPercent(falseAlarms.malwareLike)} malware-like (${formatCount(current.files)} of them current, from ${current.publishers} publishers).`,
    `It missed ${formatPercent(missed)} of ${formatCount(malwareFiles)} malware files of this kind from 2026.`,
  ];
}
