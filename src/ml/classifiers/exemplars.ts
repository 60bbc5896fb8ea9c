// Nearest-exemplar classifiers. Their scores say how familiar a row is, so a model can abstain.
import { oneHot, type Classifier } from './classifier.ts';
import { dotProducts, rbfKernel } from './products.ts';
import { dot, matrixOf, rowsOf, squaredDistance } from './vectors.ts';

/** How alike each of `rows` is to each of `points`; at most 1. */
type Similarity = (rows: Float32Array[], points: Float32Array[]) => Float32Array[];

/** Falls with the distance, so a row that is far from every exemplar scores about 0. */
export const BY_DISTANCE: Similarity = (rows, points) =>
  rbfKernel(dotProducts(rows, points), rows, points);

/** For saved models whose exemplars have unit length. It cannot tell far rows from near ones. */
export const BY_COSINE: Similarity = (rows, points) => dotProducts(rows.map(unitLength), points);

function unitLength(row: Float32Array): Float32Array {
  const length = Math.sqrt(dot(row, row)) || 1;
  return row.map((value) => value / length);
}

/** Farthest-first traversal: each next row is the farthest from those taken, so no variant is lost. */
function farthestFirst(rows: Float32Array[], most: number): Float32Array[] {
  if (rows.length <= most) return rows;
  const distances = new Float64Array(rows.length).fill(Infinity);
  const taken: Float32Array[] = [];
  for (let next = 0; taken.length < most;) {
    const latest = rows[next];
    taken.push(latest);
    rows.forEach((row, i) => (distances[i] = Math.min(distances[i], squaredDistance(row, latest))));
    next = distances.indexOf(distances.reduce((a, b) => Math.max(a, b)));
  }
  return taken;
}

/** Keeps a few examples of each class. A class's score is the similarity of its nearest, or else 0. */
export function exemplars(mostAClass: number, similarity = BY_DISTANCE): Classifier {
  return {
    shapes: { points: ['examples', 'features'], classes: ['examples', 'classes'] },
    fit({ rows, labels, classCount }) {
      const kept = Array.from({ length: classCount }, (_, label) =>
        farthestFirst(
          rows.filter((_, i) => labels[i] === label),
          mostAClass,
        ),
      );
      const keptLabels = kept.flatMap((members, label) => members.map(() => label));
      const classes = oneHot({ labels: keptLabels, classCount });
      return { points: matrixOf(kept.flat()), classes: matrixOf(classes) };
    },
    score({ points, classes }, rows) {
      const labels = rowsOf(classes).map((row) => row.indexOf(1));
      return similarity(rows, rowsOf(points)).map((similarities) => {
        const nearest = new Array<number>(classes.shape[1]).fill(0);
        labels.forEach((label, i) => (nearest[label] = Math.max(nearest[label], similarities[i])));
        return nearest;
      });
    },
  };
}
