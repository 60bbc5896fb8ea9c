// A linear classifier fitted by ridge regression.
import { oneHot, type Classifier } from './classifier.ts';
import { LINEAR } from './linear.ts';
import { columnsOf, dotProducts, gramMatrix } from './products.ts';
import { solveRidge } from './ridge.ts';
import { matrixOf, vectorOf } from './vectors.ts';

function solve(vectors: Float32Array[], targets: Float32Array[], penalty: number): Float32Array[] {
  const gram = gramMatrix(vectors);
  const rows = targets.map((row) => [...row]);
  return solveRidge(gram.length, (i, j) => gram[i][j], rows, penalty).map((column) =>
    Float32Array.from(column),
  );
}

/**
 * A dense layer by ridge regression, for centred features. It takes one pass over the examples
 * where a softmax head takes a hundred. Scores run from about 0 to 1.
 */
export function ridgeHead(penaltyPerFeature: number): Classifier {
  return {
    ...LINEAR,
    fit(examples) {
      const { rows } = examples;
      const [features, classes] = [columnsOf(rows), columnsOf(oneHot(examples))];
      const penalty = penaltyPerFeature * features.length;
      // The two forms give the same weights; the smaller system is the quicker.
      const kernel =
        rows.length < features.length
          ? dotProducts(solve(rows, columnsOf(classes), penalty), features)
          : solve(features, dotProducts(features, classes), penalty);
      const shares = classes.map((members) => members.reduce((a, b) => a + b) / rows.length);
      return { kernel: matrixOf(kernel), bias: vectorOf(shares) };
    },
  };
}
