import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { seededRandom } from '../random.ts';
import { oneHot } from './classifier.ts';
import { exemplars } from './exemplars.ts';
import { dotProducts, gramMatrix, onWasm } from './products.ts';
import { ridgeHead } from './ridge-head.ts';
import { svm } from './svm.ts';
import { dot, rowsOf } from './vectors.ts';

const random = seededRandom(1);
const rowsBy = (count, width) =>
  Array.from({ length: count }, () => new Float32Array(width).map(() => 2 * random() - 1));

it('multiplies across tiles as plain sums do', async () => {
  const rows = rowsBy(1100, 260);
  const results = await onWasm(() => [dotProducts(rows, rows), gramMatrix(rows)]);
  for (const products of results) {
    for (const i of [0, 999, 1000, 1099]) {
      expect(
        products[i].filter((value, j) => Math.abs(value - dot(rows[i], rows[j])) < 1e-3),
      ).toHaveLength(1100);
    }
  }
}, 60_000);

it.each([
  [30, 5],
  [5, 30],
])('solves the normal equations for %d rows of %d', (count, width) => {
  const rows = rowsBy(count, width);
  const examples = { rows, labels: rows.map((_, i) => i % 3), classCount: 3 };
  const features = new Matrix(rows).transpose();
  const system = features.mmul(new Matrix(rows)).add(Matrix.eye(width).mul(0.3 * width));
  const expected = solve(system, features.mmul(new Matrix(oneHot(examples))))
    .transpose()
    .to1DArray();
  expect([...ridgeHead(0.3).fit(examples).kernel.values]).toEqual(
    expected.map((value) => expect.closeTo(value, 5)),
  );
});

it("meets the SVM's conditions of optimality after many rounds", async () => {
  const rows = rowsBy(600, 2);
  const labels = rows.map(([x, y]) => Number(x * y + random() / 2 > 0.25));
  const classifier = svm(10);
  const weights = await onWasm(() => classifier.fit({ rows, labels, classCount: 2 }));
  const coefficients = new Map(
    rowsOf(weights.points).map((point, i) => [`${point}`, weights.coefficients.values[i]]),
  );
  const faults = classifier.score(weights, rows).filter(([score], i) => {
    const [margin, multiplier] = [
      labels[i] ? -score : score,
      Math.abs(coefficients.get(`${rows[i]}`) ?? 0),
    ];
    return (multiplier < 10 && margin < 0.99) || (multiplier > 0 && margin > 1.01);
  });
  expect(faults).toEqual([]);
}, 60_000);

it('keeps a rare variant among a few exemplars, and finds a stranger like none', () => {
  const rows = [...Array(9).fill([2, 0, 0]), [0, 3, 0], [1, 1, 0]].map((row) =>
    Float32Array.from(row),
  );
  const classifier = exemplars(2);
  const weights = classifier.fit({ rows, labels: [...Array(10).fill(0), 1], classCount: 2 });
  // The stranger points the same way as the rare variant, and lies far beyond it.
  expect(classifier.score(weights, [Float32Array.of(0, 3, 0), Float32Array.of(0, 30, 0)])).toEqual([
    [1, expect.closeTo(Math.exp(-5 / 3))],
    [0, 0],
  ]);
});
