// Scores headers with the detector's networks and forest together.
import type { Detection, ScoredLevel } from '../../checks/models/answers.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import { kindOf } from '../../formats/pe/kind.ts';
import { loadEnsemble, type Ensemble } from '../../ml/training/cnn.ts';
import { encode } from './encoding.ts';
import { forestLogit } from './forest.ts';
import { inputValues } from './inputs.ts';
import type { ScoringModel } from './saved.ts';

/** Its logit is the mean of the networks' and the forest's, plus the offset of the program's kind. */
export function loadScorer(model: ScoringModel): Ensemble<HeaderVector> {
  const { shape, members, knots, forest, offsets } = model;
  const networks = loadEnsemble(shape, members, (header: HeaderVector) => encode(knots, header));
  return {
    logits: async (headers) =>
      (await networks.logits(headers)).map((logit, i) => {
        const header = headers[i];
        return (logit + forestLogit(forest, inputValues(header))) / 2 + offsets[kindOf(header)];
      }),
    dispose: networks.dispose,
  };
}

export const scoreOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Scores many headers at once, and leaves nothing on the back end. */
export async function scoreHeaders(
  model: ScoringModel,
  headers: HeaderVector[],
): Promise<number[]> {
  const scorer = loadScorer(model);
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
