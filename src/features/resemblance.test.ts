import { createHash } from 'node:crypto';
import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';
import { fingerprintOf } from './fingerprint.ts';
import { sharedShare, sketchOf } from './fuzzy/sketch.ts';
import { hashesOf } from './hashes.ts';
import { findLookAlikes, groupLookAlikes } from './look-alikes.ts';
import { describeSimilarities } from '../verdict/wording/library.ts';
import { barFor, similaritiesOf } from './resemblance.ts';

async function item(bytes, more = {}) {
  const file = {
    ...(await hashesOf(memorySource(bytes))),
    size: bytes.length,
    format: 'data',
    ...more,
  };
  return { fingerprint: fingerprintOf({ file }) };
}

function finish(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

const BYTES = sampleBytes(80_000);
const VARIANT = BYTES.slice().fill(7, 100, 120);

it('ranks a copy above a variant, and leaves out unrelated, flat and empty files', async () => {
  const all = [BYTES, VARIANT, BYTES, BYTES.toReversed(), new Uint8Array(80_000), new Uint8Array()];
  const items = await Promise.all(all.map((bytes) => item(bytes)));
  const grounds = finish(findLookAlikes(items[0], items)).map((other) =>
    describeSimilarities(similaritiesOf(items[0].fingerprint, other.fingerprint)),
  );
  expect(grounds).toEqual([
    'The files are identical.',
    expect.stringMatching(/^The contents are similar \(TLSH/),
  ]);
  expect(finish(groupLookAlikes(items))).toEqual([items.slice(0, 3)]);
});

it('does not call two programs alike for sharing a stock stub', async () => {
  const items = await Promise.all(
    [BYTES, VARIANT].map((bytes) => item(bytes, { stub: 'a launcher' })),
  );
  expect(finish(groupLookAlikes(items))).toEqual([]);
});

it('finds the pairs among thousands of strangers', () => {
  const items = range(4000).map((i) => {
    const [sha256, body] = [i, -1 - (i % 3000)].map((seed) =>
      createHash('sha256').update(`${seed}`).digest('hex'),
    );
    const tlsh = `T1${i < 3000 ? '00' : '11'}5A5A${body.toUpperCase()}`;
    return { i, fingerprint: { sha256, tlsh, format: 'data', traits: null } };
  });
  const groups = finish(groupLookAlikes(items)).map((group) => group.map(({ i }) => i));
  expect(groups).toEqual(range(1000).map((i) => [i, i + 3000]));
});

it('raises the bar as the comparisons grow', () => {
  const [some, many] = [50, 5000].map((count) => barFor(count));
  expect(some.falseRate * 50).toBeCloseTo(many.falseRate * 5000, 9);
  expect(barFor(1)).toEqual(barFor(10));
  expect(some.score).toBeLessThan(many.score);
});

it("estimates Jaccard's index, with letters that stay as libraries have stored them", () => {
  const sketch = (from, until) => sketchOf(range(from, until).map(String));
  expect(sharedShare(sketch(0, 150), sketch(50, 200))).toBeCloseTo(0.5, 0.5);
  expect(sharedShare(sketch(0, 100), sketch(100, 200))).toBeLessThan(0.1);
  expect(sketch(0, 100)).toMatchInlineSnapshot(
    `"vxeKyaQ8S6SpcMyqn6EAl3X+rydhydSNB3z910gdWcb6zNy9TOq9LgJ6ZduTT8Dn"`,
  );
});
