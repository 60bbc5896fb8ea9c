import { oneHot, type Classifier } from './classifier.ts';
import { matrixOf, rowsOf, squaredDistance } from './vectors.ts';

/** Stands in for 0, so that an exact match takes the whole vote. */
const LEAST_DISTANCE = 1e-9;

/** The nearest neighbours vote by the inverse of their distance. Scores are shares of the vote. */
export function knn(neighbours: number): Classifier {
  return {
    fit: (examples) => ({ points: matrixOf(examples.rows), classes: matrixOf(oneHot(examples)) }),
    score({ points, classes }, row) {
      const classRows = rowsOf(classes);
      const nearest = rowsOf(points)
        .map((point, i) => ({
          label: classRows[i].indexOf(1),
          vote: 1 / Math.max(LEAST_DISTANCE, Math.sqrt(squaredDistance(point, row))),
        }))
        .sort((a, b) => b.vote - a.vote)
        .slice(0, neighbours);
      const total = nearest.reduce((sum, { vote }) => sum + vote, 0);
      const shares = new Array<number>(classes.shape[1]).fill(0);
      for (const { label, vote } of nearest) shares[label] += vote / total;
      return shares;
    },
  };
}
