import { expect, test } from 'vitest';
import { CHANNELS, fitChannels, MARKS, RAMPS, toChannels } from './channels.ts';
import { gatherEvidence, targetEncode } from './evidence.ts';
import { fitScaling, scale } from './scaling.ts';

const sample = (value, label, copies = 1) => ({ values: Float64Array.of(value), label, copies });

test('z-scores count every copy of a row', () => {
  // 1, 1, 1 and 5 have the mean 2 and the sample deviation 2.
  const scaling = fitScaling('z-scores', [sample(1, 0, 3), sample(5, 1)]);
  expect([...scale(scaling, Float64Array.of(8))]).toEqual([3]);
});

test('evidence is the smoothed log-odds of a value, and nothing for a new one', () => {
  const evidence = gatherEvidence([sample(7, 1), sample(7, 1), sample(900, 0), sample(900, 0)]);
  expect(targetEncode(evidence, Float64Array.of(7))[0]).toBeCloseTo(Math.log(2.5 / 0.5) / 2);
  expect([...targetEncode(evidence, Float64Array.of(50))]).toEqual([0, 0, 0, 0, 0, 0]);
  const [equal, , , , sameOffset] = targetEncode(evidence, Float64Array.of(4096 + 900));
  expect([equal, sameOffset]).toEqual([0, expect.closeTo(Math.log(0.5 / 2.5) / 2)]);
});

test("a training sample's own label does not show in its input", () => {
  const inputWith = (label) => {
    const samples = Array.from({ length: 40 }, (_, i) => sample(i % 7, i === 0 ? label : i % 2));
    const { encoding, inputOf } = fitChannels(samples);
    encoding.centres.fill(0);
    return inputOf(0);
  };
  expect(inputWith(0)).toEqual(inputWith(1));
});

test('ramps and marks tell values apart, and stay bounded far outside the training range', () => {
  const { encoding } = fitChannels([0, 0, 0, 3, 3, 15].map((value, i) => sample(value, i % 2)));
  encoding.centres.fill(0);
  const lit = (value) => {
    const input = toChannels(encoding, Float64Array.of(value));
    expect(input).toHaveLength(CHANNELS);
    return [input[0], input[1], ...input.subarray(RAMPS, RAMPS + MARKS)];
  };
  expect(lit(0)).toEqual([0, 0, 2, 0, 0, 0]);
  expect(lit(3)).toEqual([2, 0, 0, 2, 0, 0]);
  expect(lit(7)).toEqual([2, 1, 0, 0, 0, 0]);
  expect(lit(2 ** 64)).toEqual([2, 2, 0, 0, 0, 0]);
});
