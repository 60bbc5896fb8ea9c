import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { hashesOf } from '../hashes.ts';
import { cases, distances } from './fuzzy.reference.json';
import { Ssdeep } from './ssdeep.ts';
import { Tlsh, tlshDistance } from './tlsh.ts';

/** scripts/reference/fuzzy_hashes.py makes the same. */
function noise(size) {
  let state = 1;
  return Buffer.alloc(size).map(
    () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 24,
  );
}
const KINDS = {
  noise,
  zeros: (size) => Buffer.alloc(size),
  'noise, then zeros': (size) => Buffer.concat([noise(size - (size >> 3))], size),
  'zeros, then noise': (size) =>
    Buffer.concat([Buffer.alloc(size - (size >> 6)), noise(size >> 6)]),
  repeated: (size) => Buffer.alloc(size, noise(97)),
};

it('gives the digests of py-tlsh and ppdeep', async () => {
  const ours = [];
  for (const { kind, size } of cases) {
    const { tlsh, ssdeep } = await hashesOf(memorySource(KINDS[kind](size)));
    ours.push({ kind, size, tlsh, ssdeep });
  }
  expect(ours).toEqual(cases);
});

it.each([1, 3, 7, 1000])('gives the same from chunks of %i bytes', async (step) => {
  const { tlsh, ssdeep, size } = cases.find((one) => one.kind === 'noise' && one.size === 12289);
  const [bytes, hashes] = [noise(size), [new Tlsh(), new Ssdeep(size)]];
  for (let at = 0; at < size; at += step) {
    for (const hash of hashes) hash.update(bytes.subarray(at, at + step));
  }
  expect([hashes[0].digest(), await hashes[1].digest(memorySource(bytes))]).toEqual([tlsh, ssdeep]);
});

it("gives py-tlsh's distances", () => {
  const digests = cases.flatMap(({ tlsh }) => tlsh ?? []);
  expect(digests.slice(1).map((digest, i) => tlshDistance(digests[i], digest))).toEqual(distances);
});
