import type { HeaderVector } from '../../core/pe/header-vector.ts';
import type { Detection, ScoredLevel } from '../../core/report.ts';
import { loadEnsemble, type Ensemble } from '../training/cnn.ts';
import { encode } from './encoding.ts';
import type { Networks } from './saved.ts';

export function loadScorer({ encoding, shape, members }: Networks): Ensemble<HeaderVector> {
  return loadEnsemble(shape, members, (header) => encode(encoding, header));
}

export const scoreOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Scores many headers at once, and leaves nothing on the back end. */
export async function scoreHeaders(networks: Networks, headers: HeaderVector[]): Promise<number[]> {
  const scorer = loadScorer(networks);
  try {
    return (await scorer.logits(headers)).map(scoreOf);
  } finally {
    scorer.dispose();
  }
}

export function levelOf(score: number, { thresholds }: Detection['calibration']): ScoredLevel {
  if (score >= thresholds.malwareLike) return 'malware-like';
  return score < thresholds.suspicious ? 'no-signs' : 'suspicious';
}
