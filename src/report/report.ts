// The one document behind the page, the exports and the exit code.
import type { RuleMatch } from '../checks/rules/match.ts';
import type { PackResult } from '../checks/rules/packs/pack.ts';
import type { ChecksumResult } from '../checks/checksum/checksum.ts';
import type { Evidence } from '../formats/pe/evidence/evidence.ts';
import type { Entropy } from '../features/byte-statistics.ts';
import type { Hashes } from '../features/hashes.ts';
import type { Pictures } from '../features/picture.ts';
import type { Texture } from '../features/tamura.ts';
import type { Pe } from '../formats/pe/parse.ts';
import type { Section } from '../formats/pe/sections.ts';
import type { Signature } from '../authenticode/signature.ts';
import type { Identity } from '../formats/format.ts';
import type { Facts, Finding, Gap, Worded } from '../verdict/finding.ts';
import type { Answer } from '../verdict/verdict.ts';

export const REPORT_VERSION = 1;

export type Kind = 'gui-exe' | 'console-exe' | 'dotnet' | 'dll';
export type ScoredLevel = 'malware-like' | 'suspicious' | 'no-signs';

/** A header field, or a few that belong together, and what it did to the score. */
export interface Reason {
  /** The header fields, by pefile's names. */
  fields: string[];
  label: string;
  /** This file's value and the usual one among ordinary files of its kind, ready to show. */
  value: string;
  usual: string;
  /** How far it moved the score in log-odds: above 0 towards malware, below 0 away from it. */
  effect: number;
}

/** What the detector says of a header. */
export interface Detection {
  kind: Kind;
  /** From 0 to 1. A rank, not the probability that the file is malware. */
  score: number;
  level: ScoredLevel;
  /** Measured on files of this kind that the scoring network had not seen. */
  calibration: {
    /** The scores at which each level starts. */
    thresholds: { suspicious: number; malwareLike: number };
    /** The share of ordinary files that reach each level or worse. */
    falseAlarms: { suspicious: number; malwareLike: number };
    ordinaryFiles: number;
    /** Those of them that are today's software. They carry half the weight. */
    current: { files: number; publishers: number };
    /** The share of malware from 2026 that stays at `no-signs`. */
    missed: number;
    malwareFiles: number;
  };
  /** The strongest first. */
  reasons: Reason[];
}

export interface Verdict extends Answer {
  /** The header detector's raw score, also where it does not count; null if it did not run. */
  score: number | null;
  /** The whole-file model's own output for the file as it is; null if it did not run. */
  wholeFileScore: number | null;
  /** Null unless the header detector had a vote. */
  detection: Detection | null;
}

/** An address or a trace that an analyst can search for elsewhere. */
export interface Indicator {
  kind: 'url' | 'domain' | 'ip' | 'email' | 'wallet' | 'registry' | 'pdb';
  /** As found, and not defanged. */
  value: string;
  offset?: number;
  /** The name of the file inside that it comes from, if it is not this one's own. */
  file?: string;
}

export interface FamilyInput {
  pictures: Pictures;
  texture: Texture;
  /** Also runs the networks that have no vote. The answer is the same. */
  everyMethod?: boolean;
}

export interface Family {
  status: 'named' | 'abstained' | 'not-run';
  /** Null unless named. */
  name: string | null;
  /** The answer and its grounds in plain words. */
  reason: string;
  /** The name of the user's own model, if it answered instead of the shipped one. */
  model?: string;
  /** Absent if not run. */
  evidence?: {
    /** The top class before abstaining, which may be a class of ordinary software. */
    best: string;
    /** The combined answer first, then each method that ran, with scores from 0 to 1. */
    methods: {
      name: string;
      /** Its share of the vote. */ say: number;
      top: { label: string; score: number }[];
    }[];
    /** Where `network` saw `label`: `side` x `side` values from 0 to 1, row by row. */
    activationMap: {
      picture: keyof Pictures;
      network: string;
      label: string;
      side: number;
      values: number[];
    };
    /** The malware families that can be named, and how old they are, such as "2008 to 2011". */
    known: { families: string[]; period: string };
  };
}

/** What the user's own detector says. It never sets the verdict. */
export interface Opinion {
  model: string;
  method: string;
  score: number;
  malware: boolean;
  /** On its own table's test rows, which says little about other files. */
  accuracy: number;
}

/** A part that the user asked for and that could not be done. */
export interface Skipped {
  skipped: string;
}

export interface PeReport extends Omit<Pe, 'sections'> {
  /** `entropy` arrives with the streamed pass. */
  sections: (Section & { entropy?: number })[];
}

/** One file's result. It grows as the analysis goes on; docs/report.md describes it. */
export interface Report {
  version: typeof REPORT_VERSION;
  /** `parent` is the name of the file that holds it, and `stub` that of a stock program. */
  file: { name: string; parent: string | null; size: number; stub?: string } & Identity &
    Partial<Hashes>;
  verdict: Verdict;
  /** The gravest first. */
  findings: Worded<Finding>[];
  gaps: Worded<Gap>[];
  indicators: Indicator[];
  /** What its format tells of it. */
  facts?: Facts;
  /** Only if the name hides what the file is. */
  disguise?: string;
  pe?: PeReport | null;
  evidence?: Evidence | null;
  signature?: Signature;
  entropy?: Entropy;
  texture?: Texture;
  packs?: PackResult | Skipped;
  /** Only with the user's own rules, or detector. */
  rules?: { matches: RuleMatch[] } | Skipped;
  opinion?: Opinion | Skipped;
  family?: Family;
  /** Only if the user gave a checksum. */
  checksum?: ChecksumResult;
  /** Only if the file could not be read. */
  error?: string;
}
