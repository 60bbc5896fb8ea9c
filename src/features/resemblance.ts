// Whether two files are alike enough to say so, by the thresholds that training/resemblance measured.
import { closeness, MEASURES, type Fingerprint } from './fingerprint.ts';
import { ssdeepScore } from './fuzzy/ssdeep-score.ts';
import { tlshDistance } from './fuzzy/tlsh.ts';
import CALIBRATION from './resemblance.json';

/** The share of files that may find a look-alike by chance, among all that they are compared with. */
const MAX_CHANCE_MATCHES = 0.001;
/** For files that are not programs. No two unrelated programs of the tuning half were this close. */
const MAX_OTHER_DISTANCE = 30;
/** Weaker similarities than these are not worth showing. */
const WORTH_SHOWING = { tlshDistance: 100, share: 0.5 };
const QUICK_MEASURES = MEASURES.filter((measure) => measure !== 'ssdeep');

/** How alike a pair must be. */
export interface Bar {
  /** The share of unrelated pairs that pass it. */
  falseRate: number;
  /** The weighted sum of the measures must be above this. */
  score: number;
}

export interface Calibration {
  weights: Record<string, number>;
  /** Two, the lower first. */
  bars: Bar[];
  /** Go programs are mostly Go's own code, so for two of them the lowest bar is this. */
  goScore: number;
}

/**
 * The more files one is compared with, the higher the bar, so that chance does not add up. The two
 * measured bars tell how much higher it must be for a tenth of the false matches.
 */
export function barFor(comparisons: number, { bars: [low, high] }: Calibration = CALIBRATION): Bar {
  const falseRate = Math.min(low.falseRate, MAX_CHANCE_MATCHES / comparisons);
  const steps = Math.log(low.falseRate / falseRate) / Math.log(low.falseRate / high.falseRate);
  return { falseRate, score: low.score + steps * (high.score - low.score) };
}

export function scoreOf(
  a: Fingerprint,
  b: Fingerprint,
  weights: Calibration['weights'],
  measures = MEASURES,
): number {
  let score = 0;
  for (const measure of measures) {
    if (weights[measure]) score += weights[measure] * closeness(measure, a, b);
  }
  return score;
}

/** Infinity for identical files, and null below the bar. Other values are only good for ranking. */
export function likeness(
  a: Fingerprint,
  b: Fingerprint,
  bar: Bar,
  { weights, bars, goScore }: Calibration = CALIBRATION,
): number | null {
  if (a.sha256 === b.sha256) return Infinity;
  if (a.format !== b.format || !a.tlsh || !b.tlsh) return null;
  if (!a.traits || !b.traits) {
    return tlshDistance(a.tlsh, b.tlsh) <= MAX_OTHER_DISTANCE ? closeness('tlsh', a, b) : null;
  }
  const least = bar.score + (a.format === 'go' ? goScore - bars[0].score : 0);
  // ssdeep is by far the slowest, and most pairs would fall short whatever it said.
  if (scoreOf(a, b, weights, QUICK_MEASURES) + weights.ssdeep <= least) return null;
  const score = scoreOf(a, b, weights);
  return score > least ? score : null;
}

/** What two similar files have in common. A measure is null where it is too weak to show. */
export interface Similarities {
  isIdentical: boolean;
  tlshDistance: number | null;
  ssdeepScore: number | null;
  /** Shares from 0 to 1. */
  headers: number | null;
  imports: number | null;
  hasSameImphash: boolean;
}

export function similaritiesOf(a: Fingerprint, b: Fingerprint): Similarities {
  const distance = a.tlsh && b.tlsh ? tlshDistance(a.tlsh, b.tlsh) : Infinity;
  const shown = (share: number): number | null => (share >= WORTH_SHOWING.share ? share : null);
  return {
    isIdentical: a.sha256 === b.sha256,
    tlshDistance: distance <= WORTH_SHOWING.tlshDistance ? distance : null,
    ssdeepScore: (a.ssdeep && b.ssdeep && ssdeepScore(a.ssdeep, b.ssdeep)) || null,
    headers: shown(closeness('traits', a, b)),
    imports: shown(closeness('imports', a, b)),
    hasSameImphash: closeness('imphash', a, b) === 1,
  };
}
