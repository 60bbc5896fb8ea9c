import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { hashesOf } from './hashes.ts';
import { extractFeatures } from './extract.ts';
import { fingerprintOf, resemblance } from './resemblance.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';

async function fingerprint(bytes) {
  const { pictures } = await extractFeatures(memorySource(bytes));
  const digests = await hashesOf(memorySource(bytes));
  return fingerprintOf({ report: { file: { ...digests, size: bytes.length } }, pictures });
}

it('ranks a copy above a variant, and leaves out unrelated and flat files', async () => {
  const bytes = sampleBytes(80_000);
  const others = [
    bytes,
    bytes.slice().fill(7, 100, 600),
    bytes.toReversed(),
    new Uint8Array(80_000),
  ];
  const original = await fingerprint(bytes);
  const [copy, variant, ...rest] = (await Promise.all(others.map(fingerprint))).map((other) =>
    resemblance(original, other),
  );
  expect(copy.grounds).toBe('The same bytes');
  expect(variant.grounds).toMatch(/^Pictures/);
  expect(variant.rank).toBeLessThan(copy.rank);
  expect(rest).toEqual([null, null]);
});
