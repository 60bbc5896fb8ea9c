// Class activation maps: which parts of a picture spoke for a family.
import { standardize } from '../../ml/classifiers/classifier.ts';
import { argmax, dot, rowsOf } from '../../ml/classifiers/vectors.ts';
import type { Stage } from '../../ml/networks/network.ts';
import type { Weights } from '../../ml/store.ts';
import type { StoredFamilyModel } from './stored.ts';
import type { View } from './views.ts';

/** The head that counts most in the combined answer, and so the one whose map is shown. */
export function leadingHead({ recipe, learned }: StoredFamilyModel): {
  view: View;
  stage: number;
  weights: Weights;
} {
  const { methods, votes, stages } = recipe;
  const head = argmax(methods.map(({ headOver }, i) => (headOver ? votes[i] : -1)));
  return { view: methods[head].headOver!, stage: stages[head], weights: learned[head] };
}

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
