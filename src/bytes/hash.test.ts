import { createHash } from 'node:crypto';
import { expect, it, vi } from 'vitest';
import { beginHash, hashOf } from './hash.ts';

const reference = (name, text) => createHash(name).update(text).digest('hex');

it('works again after the browser has refused it memory once', async () => {
  vi.spyOn(WebAssembly, 'instantiate').mockRejectedValueOnce(new RangeError('Out of memory'));
  await expect(hashOf('SHA-384', 'a')).rejects.toThrow('Out of memory');
  expect(await hashOf('SHA-384', 'a')).toBe(reference('sha384', 'a'));
});

it('keeps hashes that overlap apart, and makes no more hashers than overlap', async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate').mockClear();
  for (let round = 0; round < 20; round++) {
    const hashes = [await beginHash('SHA-512'), await beginHash('SHA-512')];
    hashes.forEach((hash, i) => hash.update(`${round} ${i}`));
    expect(hashes.map((hash) => hash.finish())).toEqual(
      [0, 1].map((i) => reference('sha512', `${round} ${i}`)),
    );
  }
  expect(instantiate).toHaveBeenCalledTimes(2);
});
