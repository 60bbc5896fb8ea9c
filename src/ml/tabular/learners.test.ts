import { expect, test } from 'vitest';
import { rowsOf } from '../classifiers/vectors.ts';
import { isTree, leafValue } from '../tree-nodes.ts';
import reference from './learners.reference.json';
import { fitSvm, svmMargin } from './svm.ts';
import { fitTree } from './tree.ts';

const inputs = reference.rows.map((row) => Float32Array.from(row));
const samples = reference.labels.map((label, i) => ({
  input: inputs[i],
  label,
  copies: reference.copies[i],
}));

test("the tree makes scikit-learn's first cuts, and grows until it fits every sample", () => {
  const tree = fitTree(samples);
  const nodes = rowsOf(tree);
  const top = [nodes[0], nodes[1], nodes[nodes[0][2]]];
  expect(top.map(([column]) => column)).toEqual(reference.tree.columns);
  expect(top.map(([, threshold]) => threshold)).toEqual(
    reference.tree.thresholds.map((x) => expect.closeTo(x, 5)),
  );
  expect(samples.map(({ input }) => Number(leafValue(tree.values, input) > 0))).toEqual(
    reference.labels,
  );
  expect(isTree(tree, inputs[0].length)).toBe(true);
});

test('a whole tree on one column answers as scikit-learn does', () => {
  const tree = fitTree(samples.map((sample) => ({ ...sample, input: sample.input.slice(0, 1) })));
  const answers = inputs.map(([x]) =>
    Number(leafValue(tree.values, Float32Array.of(x + 0.001)) > 0),
  );
  expect(answers).toEqual(reference.tree.byFirstColumn);
});

test('the tree separates neighbouring floats', () => {
  const pair = [1 + 2 ** -23, 1 + 2 ** -22].map((x, label) => ({
    input: Float32Array.of(x),
    label,
    copies: 1,
  }));
  expect(pair.map(({ input }) => leafValue(fitTree(pair).values, input) > 0)).toEqual([
    false,
    true,
  ]);
});

test("the SVM's margins agree with LIBSVM's", () => {
  const margin = svmMargin(fitSvm(samples, reference.cost, () => undefined));
  expect(inputs.map(margin)).toEqual(reference.margins.map((x) => expect.closeTo(x, 2)));
});

test('a saved SVM takes the sum of its coefficients as its bias', () => {
  const margin = svmMargin({
    points: { shape: [2, 1], values: Float32Array.of(0, 1) },
    coefficients: { shape: [2], values: Float32Array.of(3, -1) },
  });
  expect(margin(Float32Array.of(0))).toBeCloseTo(3 - Math.exp(-1) + 2);
});
