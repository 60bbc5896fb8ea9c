// Subsamples the training set of a classifier that is slow on large ones.
import type { Classifier } from '../../ml/classifiers/classifier.ts';

/** The same classifier, fitted to about `most` examples: an equal share of each class, and one at least. */
export function thinned(classifier: Classifier, most: number): Classifier {
  return {
    ...classifier,
    fit({ rows, labels, classCount }, random) {
      const share = Math.min(1, most / rows.length);
      const seen = new Array<number>(classCount).fill(0);
      const isKept = labels.map(
        (label) => Math.ceil(share * seen[label]) < Math.ceil(share * ++seen[label]),
      );
      const kept = <T>(items: T[]): T[] => items.filter((_, i) => isKept[i]);
      return classifier.fit({ rows: kept(rows), labels: kept(labels), classCount }, random);
    },
  };
}
