import { expect, it } from 'vitest';
import reference from './fuzzy.reference.json';
import { ssdeepScore } from './ssdeep-score.ts';

it('scores every pair as ppdeep does', () => {
  const { digests, scores } = reference.ssdeep;
  expect(new Set(scores).size).toBeGreaterThan(8);
  expect(digests.flatMap((a) => digests.map((b) => ssdeepScore(a, b)))).toEqual(scores);
});
