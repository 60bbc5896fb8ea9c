import { standardize } from '../classifiers/classifier.ts';
import { dot, rowsOf } from '../classifiers/vectors.ts';
import type { Stage } from '../networks/network.ts';
import type { Weights } from '../store.ts';

/**
 * Zhou et al., 2016: a head applied at each place of the stage that it pools. Row by row, from 0
 * where it speaks least for the class to 1 where it speaks most.
 */
export function classActivationMap(head: Weights, label: number, stage: Stage): number[] {
  const weights = rowsOf(head.kernel)[label];
  const places = rowsOf({ shape: [stage.side ** 2, weights.length], values: stage.maps });
  const logits = places.map((channels) => dot(weights, standardize(head, channels)));
  const lowest = Math.min(...logits);
  const range = Math.max(...logits) - lowest || 1;
  return logits.map((logit) => (logit - lowest) / range);
}
