// The thresholds of the models' scores, and how often ordinary programs reach them.
import type { ProgramKind } from '../../formats/pe/kind.ts';
import measured from './calibration.json' with { type: 'json' };

/** Which models it rests on. */
export type Basis = 'header' | 'whole-file' | 'both';

/** Scores of the whole-file model. The header detector's levels have their own thresholds. */
export interface Thresholds {
  /** By itself, a score is an alarm from here. An EXE of a toolchain that is not listed takes `other`. */
  alone: { dll: number; other: number; toolchains: Record<string, number> };
  malwareLike: number;
  /** It is malware-like from here if the header detector says so too. */
  agreed: number;
  /** A file with a trusted signature is suspicious from here. */
  signed: number;
  /** From here a file is not cleared, and is suspicious if other evidence supports the score. */
  doubt: number;
  /** Below this, a score outweighs a header that is only suspicious. */
  low: number;
}

export interface FalseAlarms {
  files: number;
  publishers: number;
  /** The shares that reach each level or worse, with every publisher counting alike. */
  suspicious: number;
  malwareLike: number;
}

export interface Calibration {
  thresholds: Thresholds;
  /** From the highest down: a score, and the share of ordinary programs with such an alarm from it up. */
  tails: Record<Basis, Record<ProgramKind, number[][]>>;
  /** Programs with a trusted signature raise so few that they would flatter the others' rates. */
  falseAlarms: Record<ProgramKind | 'trusted', FalseAlarms>;
}

/** Written by `npm run train -- --only verdict`. */
export const CALIBRATION: Calibration = measured;
