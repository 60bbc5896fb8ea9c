import { expect, test } from 'vitest';
import { seededRandom } from '../../ml/random.ts';
import { forestLogit, growTree } from './forest.ts';

const random = seededRandom(1);
const draw = () => {
  const input = Float32Array.of(random(), 7, random(), random());
  return { input, target: Number(input[0] > 0.5 !== input[2] > 0.5) };
};
const examples = Array.from({ length: 600 }, draw);
const accuracy = (forest, rows) =>
  rows.filter(({ input, target }) => Number(forestLogit(forest, input) > 0) === target).length /
  rows.length;

test('one tree fits its rows, and a forest carries the rule over to new ones', () => {
  const forest = Array.from({ length: 40 }, () => growTree(examples, random));
  expect(accuracy(forest.slice(0, 1), examples)).toBe(1);
  expect(accuracy(forest, Array.from({ length: 300 }, draw))).toBeGreaterThan(0.9);
});

test('rows that cannot be told apart give their odds', () => {
  const same = [1, 1, 1, 0].map((target) => ({ input: Float32Array.of(1, 2), target }));
  expect(forestLogit([growTree(same, random)], same[0].input)).toBeCloseTo(Math.log(3), 1);
});
