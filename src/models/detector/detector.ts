// The header detector: a score, its level and its reasons.
import { range } from 'd3-array';
import type { Detection } from '../../checks/models/answers.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import { kindOf } from '../../formats/pe/kind.ts';
import type { ModelLoader } from '../../ml/runtime.ts';
import { occlusions, supportingReasons } from './reasons.ts';
import { readDetector } from './saved.ts';
import { levelOf, loadScorer, scoreOf } from './scoring.ts';
import { TRAITS } from './traits.ts';

/** In log-odds. Correct float32 back ends differ by far less. */
const REFERENCE_TOLERANCE = 1e-3;

export const loadDetector: ModelLoader<HeaderVector, Detection> = async (files) => {
  const saved = await readDetector(files);
  const scorer = loadScorer(saved);
  return {
    async predict(header) {
      const [logit, ...occluded] = await scorer.logits([
        header,
        ...occlusions(header, saved.usual),
      ]);
      const kind = kindOf(header);
      const calibration = saved.calibration[kind];
      const score = scoreOf(logit);
      const effects = occluded.map((without) => logit - without);
      const level = levelOf(score, calibration);
      const reasons = supportingReasons(header, saved.usual, effects, level !== 'no-signs');
      return { kind, score, level, calibration, reasons };
    },
    async selfCheck() {
      // As many rows as a prediction has, since a GPU's shaders depend on that.
      const rows = range(1 + TRAITS.length).map((i) => saved.reference[i % saved.reference.length]);
      const logits = await scorer.logits(rows.map(({ header }) => header));
      return rows.every(({ logit }, i) => Math.abs(logit - logits[i]) < REFERENCE_TOLERANCE);
    },
    dispose: scorer.dispose,
  };
};
