import { oneHot, type Classifier } from './classifier.ts';
import { dotProducts } from './products.ts';
import { dot, matrixOf, rowsOf } from './vectors.ts';

function unitLength(row: Float32Array): Float32Array {
  const length = Math.sqrt(dot(row, row)) || 1;
  return row.map((value) => value / length);
}

/** Takes the row least like those already taken, again and again, so that every variant is met. */
function spreadOut(rows: Float32Array[], most: number): Float32Array[] {
  if (rows.length <= most) return rows;
  const likeness = new Float64Array(rows.length).fill(-Infinity);
  const taken: Float32Array[] = [];
  for (let next = 0; taken.length < most;) {
    const latest = rows[next];
    taken.push(latest);
    rows.forEach((row, i) => (likeness[i] = Math.max(likeness[i], dot(row, latest))));
    next = likeness.indexOf(likeness.reduce((a, b) => Math.min(a, b)));
  }
  return taken;
}

/** Keeps a few examples of each class. A score is the cosine with the likest of them, or else 0. */
export function exemplars(mostAClass: number): Classifier {
  return {
    shapes: { points: ['examples', 'features'], classes: ['examples', 'classes'] },
    fit({ rows, labels, classCount }) {
      const kept = Array.from({ length: classCount }, (_, label) =>
        spreadOut(rows.filter((_, i) => labels[i] === label).map(unitLength), mostAClass),
      );
      const keptLabels = kept.flatMap((members, label) => members.map(() => label));
      const classes = oneHot({ labels: keptLabels, classCount });
      return { points: matrixOf(kept.flat()), classes: matrixOf(classes) };
    },
    score({ points, classes }, rows) {
      const labels = rowsOf(classes).map((row) => row.indexOf(1));
      return dotProducts(rows.map(unitLength), rowsOf(points)).map((cosines) => {
        const likest = new Array<number>(classes.shape[1]).fill(0);
        labels.forEach((label, i) => (likest[label] = Math.max(likest[label], cosines[i])));
        return likest;
      });
    },
  };
}
