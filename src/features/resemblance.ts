import { sampleCorrelation } from 'simple-statistics';
import type { Analysis } from '../scan/dossier.ts';
import { resizePicture } from './resize.ts';
import { formatPercent } from '../common/format.ts';
import { countFunctions } from '../formats/pe/import-names.ts';

const SIDE = 24;
const MIN_CORRELATION = 0.9;
const MAX_SIZE_RATIO = 2;
/** Every .NET program, and every file of one packer, shares a short import list. */
const MIN_TELLING_IMPORTS = 20;

/** Enough of a file to find its like among thousands, in about a kilobyte. */
export interface Fingerprint {
  sha256: string;
  size: number;
  imphash: string | null;
  thumbnails: Uint8Array[];
}

export interface Resemblance {
  /** 1 for the same bytes; only the order matters otherwise. */
  rank: number;
  grounds: string;
}

export function fingerprintOf({ report: { file, pe }, pictures }: Analysis): Fingerprint | null {
  if (!file.sha256 || !pictures) return null;
  return {
    sha256: file.sha256,
    size: file.size,
    imphash: pe && countFunctions(pe.imports) >= MIN_TELLING_IMPORTS ? pe.imphash : null,
    thumbnails: [pictures.byteImage, pictures.histogramHash].map((picture) =>
      Uint8Array.from(resizePicture(picture, SIDE).pixels),
    ),
  };
}

/** Null if the two have too little in common to mention. */
export function resemblance(a: Fingerprint, b: Fingerprint): Resemblance | null {
  if (a.sha256 === b.sha256) return { rank: 1, grounds: 'The same bytes' };
  const correlations = a.thumbnails.map((own, i) =>
    sampleCorrelation([...own], [...b.thumbnails[i]]),
  );
  // A flat picture correlates with nothing, which gives NaN.
  const correlation = Math.min(...correlations) || 0;
  const sizeRatio = Math.max(a.size, b.size) / Math.min(a.size, b.size);
  const grounds = [
    a.imphash !== null && a.imphash === b.imphash && 'The same imports',
    correlation >= MIN_CORRELATION &&
      sizeRatio <= MAX_SIZE_RATIO &&
      `Pictures ${formatPercent(correlation)} alike`,
  ].filter(Boolean);
  return grounds.length > 0
    ? { rank: (grounds.length + correlation) / 4, grounds: grounds.join('. ') }
    : null;
}
