// k-nearest neighbours, weighted by distance.
import { oneHot, type Classifier } from './classifier.ts';
import { asSquaredDistances, dotProducts } from './products.ts';
import { matrixOf, rowsOf, squaredDistance } from './vectors.ts';

/** Stands in for 0, so that an exact match takes the whole vote. */
const LEAST_DISTANCE = 1e-9;

/** The indices of the lowest few values. */
function lowest(values: Float32Array, count: number): number[] {
  let kept: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if (kept.length === count && values[i] >= values[kept[count - 1]]) continue;
    kept = [...kept, i].sort((a, b) => values[a] - values[b]).slice(0, count);
  }
  return kept;
}

/** The nearest neighbours vote by the inverse of their distance. Scores are shares of the vote. */
export function knn(neighbours: number): Classifier {
  return {
    shapes: { points: ['examples', 'features'], classes: ['examples', 'classes'] },
    fit: (examples) => ({ points: matrixOf(examples.rows), classes: matrixOf(oneHot(examples)) }),
    score(weights, rows) {
      const [points, classes] = [weights.points, weights.classes].map(rowsOf);
      return asSquaredDistances(dotProducts(rows, points), rows, points).map((distances, at) => {
        // Measured again, as a distance by dot products is too rough near 0.
        const nearest = lowest(distances, neighbours).map((i) => ({
          label: classes[i].indexOf(1),
          vote: 1 / Math.max(LEAST_DISTANCE, Math.sqrt(squaredDistance(points[i], rows[at]))),
        }));
        const total = nearest.reduce((sum, { vote }) => sum + vote, 0);
        const shares = new Array<number>(classes[0].length).fill(0);
        for (const { label, vote } of nearest) shares[label] += vote / total;
        return shares;
      });
    },
  };
}
