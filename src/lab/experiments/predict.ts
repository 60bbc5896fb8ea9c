// Takes a classifier's top class for each example.
import type { Classifier, Examples } from '../../ml/classifiers/classifier.ts';
import { argmax } from '../../ml/classifiers/vectors.ts';
import type { Weights } from '../../ml/store.ts';

export function predictAll(classifier: Classifier, weights: Weights, { rows }: Examples): number[] {
  return classifier.score(weights, rows).map(argmax);
}
