// Enough of a file to find its relatives, in a few hundred bytes and with no pictures.
import { headerVector } from '../formats/pe/header-vector.ts';
import { qualifiedNames } from '../formats/pe/import-names.ts';
import { hasGoHeader } from '../formats/pe/kind.ts';
import type { Pe } from '../formats/pe/parse.ts';
import { traitsOf } from './build-traits.ts';
import { sharedShare, sketchOf } from './fuzzy/sketch.ts';
import { ssdeepScore } from './fuzzy/ssdeep-score.ts';
import { tlshDistance } from './fuzzy/tlsh.ts';
import type { Hashes } from './hashes.ts';

/** Every .NET program, and every file of one packer, shares a short import list. */
const MIN_TELLING_IMPORTS = 20;
/** The distance at which TLSH's closeness has fallen to 1/e. */
const TLSH_SCALE = 100;

export interface Fingerprint {
  sha256: string;
  /** The file's format, or `go` for a Go program. Only files of one format are compared. */
  format: string;
  /** Null where the file is too small or too even, or is mostly a stock stub. */
  tlsh: string | null;
  ssdeep: string | null;
  /** These are of programs only. The last two are sketches. */
  imphash: string | null;
  imports: string | null;
  traits: string | null;
}

/** The parts of a report that a fingerprint is made from. */
export interface FingerprintedFile {
  file: Partial<Hashes> & { format: string; size: number; stub?: string };
  pe?: Pe | null;
}

export function fingerprintOf({ file, pe }: FingerprintedFile): Fingerprint | null {
  const { sha256, format, size, stub, tlsh = null, ssdeep = null } = file;
  if (!sha256 || size === 0) return null;
  const bare = {
    sha256,
    format,
    tlsh: null,
    ssdeep: null,
    imphash: null,
    imports: null,
    traits: null,
  };
  // All programs of one stub are alike, whatever they carry. What they carry is compared instead.
  if (stub) return bare;
  if (!pe) return { ...bare, tlsh, ssdeep };
  const names = qualifiedNames(pe.imports);
  return {
    ...bare,
    format: hasGoHeader(headerVector(pe)) ? 'go' : format,
    tlsh,
    ssdeep,
    traits: sketchOf(traitsOf(pe)),
    ...(names.length >= MIN_TELLING_IMPORTS && { imphash: pe.imphash, imports: sketchOf(names) }),
  };
}

/** How close two values of each measure are, from 0 to 1. */
const CLOSENESS = {
  tlsh: (a: string, b: string) => Math.exp(-tlshDistance(a, b) / TLSH_SCALE),
  ssdeep: (a: string, b: string) => ssdeepScore(a, b) / 100,
  imphash: (a: string, b: string) => Number(a === b),
  imports: sharedShare,
  traits: sharedShare,
};

export type Measure = keyof typeof CLOSENESS;
export const MEASURES = Object.keys(CLOSENESS) as Measure[];

export function closeness(measure: Measure, a: Fingerprint, b: Fingerprint): number {
  const [own, other] = [a[measure], b[measure]];
  return own && other ? CLOSENESS[measure](own, other) : 0;
}
