import type { Classifier, Examples } from '../../models/classifiers/classifier.ts';
import { argmax } from '../../models/classifiers/vectors.ts';
import type { Weights } from '../../models/store.ts';

export function predictAll(classifier: Classifier, weights: Weights, { rows }: Examples): number[] {
  return classifier.score(weights, rows).map(argmax);
}
