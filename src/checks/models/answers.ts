// What the models answer. The models themselves are in src/models, and run in workers.
import type { Pictures } from '../../features/picture.ts';
import type { Texture } from '../../features/tamura.ts';
import type { WholeFileFeatures } from '../../features/whole-file/extract.ts';
import type { ProgramKind } from '../../formats/pe/kind.ts';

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
  kind: ProgramKind;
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

export type WholeFileFact =
  | { code: 'few-imports' | 'many-imports' | 'many-exports' | 'writable-code'; count: number }
  | { code: 'compressed' | 'little-text' | 'much-text'; share: number }
  | { code: 'appended-data' | 'empty-code'; bytes: number }
  | { code: 'telling-words'; words: string[] }
  | {
      code:
        | 'no-version'
        | 'unsigned'
        | 'signature-discounted'
        | 'entry-outside'
        | 'no-protections'
        | 'library'
        | 'version'
        | 'uncompressed'
        | 'protections';
    };

/** `effect` is in log-odds: above zero towards malware, below zero towards ordinary. */
export type WholeFileReason = WholeFileFact & { effect: number };

export interface WholeFileJudgement {
  /** The model's own output for the file as it is, from 0 to 1. */
  score: number;
  /**
   * For a file without a trusted signature: the higher of `score` and the score without the
   * certificate table and checksum. The model credits both, and anyone can add them.
   */
  unsignedScore: number;
  /** For `unsignedScore`, the strongest first. */
  reasons: WholeFileReason[];
}

export interface WholeFileModel {
  judge(features: WholeFileFeatures): WholeFileJudgement;
}

export interface FamilyInput {
  pictures: Pictures;
  texture: Texture;
  /** Also runs the networks that have no vote. The answer is the same. */
  everyMethod?: boolean;
}

export type FamilyOutcome = 'named' | 'unfamiliar' | 'ordinary' | 'catch-all' | 'unsure';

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
      /** Its share of the vote. */
      weight: number;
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
