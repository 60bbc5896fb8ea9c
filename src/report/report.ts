// The one document behind the page, the exports and the exit code.
import type { Detection, Family, Opinion } from '../checks/models/answers.ts';
import type { RuleMatch } from '../checks/rules/match.ts';
import type { PackResult } from '../checks/rules/packs/pack.ts';
import type { ChecksumResult } from '../checks/checksum/results.ts';
import type { CodeResult } from '../code/result.ts';
import type { Skipped } from '../common/errors.ts';
import type { Indicator } from '../common/indicators/indicator.ts';
import type { Facts, Gap } from '../formats/finding.ts';
import type { Entropy } from '../features/byte-statistics.ts';
import type { Hashes } from '../features/hashes.ts';
import type { Texture } from '../features/tamura.ts';
import type { Pe } from '../formats/pe/parse.ts';
import type { Section } from '../formats/pe/sections.ts';
import type { Identity } from '../formats/format.ts';
import type { Answer, Worded } from '../verdict/answer.ts';
import type { WeighedFinding } from '../verdict/decide.ts';
import type { WordedEvidence } from '../verdict/wording/evidence.ts';
import type { WordedSignature } from '../verdict/wording/signatures.ts';

export const REPORT_VERSION = 1;

export interface Verdict extends Answer {
  /** The header detector's raw score, also where it does not count; null if it did not run. */
  score: number | null;
  /** The whole-file model's own output for the file as it is; null if it did not run. */
  wholeFileScore: number | null;
  /** Null unless the header detector had a vote. */
  detection: Detection | null;
}

export interface PeReport extends Omit<Pe, 'sections'> {
  /** `damage`, in words. */
  notes: string[];
  /** `entropy` arrives with the streamed pass. */
  sections: (Section & { entropy?: number })[];
}

/** One file's result. It grows as the analysis goes on; docs/report.md describes it. */
export interface Report {
  version: typeof REPORT_VERSION;
  /** `parent` is the name of the file that holds it, and `stub` that of a stock program. */
  file: {
    name: string;
    parent: string | null;
    size: number;
    stub?: string;
    isBody?: boolean;
  } & Identity &
    Partial<Hashes>;
  verdict: Verdict;
  /** The gravest first. */
  findings: Worded<WeighedFinding>[];
  gaps: Worded<Gap>[];
  indicators: Indicator[];
  /** What its format tells of it. */
  facts?: Facts;
  /** Only if the name hides what the file is. */
  disguise?: string;
  pe?: PeReport | null;
  evidence?: WordedEvidence | null;
  signature?: WordedSignature;
  entropy?: Entropy;
  texture?: Texture;
  packs?: PackResult | Skipped;
  /** Only with the user's own rules, or detector. */
  rules?: { matches: RuleMatch[] } | Skipped;
  opinion?: Opinion | Skipped;
  family?: Family;
  /** Only with `scan --code`. */
  code?: CodeResult;
  /** Only if the user gave a checksum. */
  checksum?: Worded<ChecksumResult>;
  /** Only if the file could not be read. */
  error?: string;
}
