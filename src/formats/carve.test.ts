import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { buildPe, concat } from '../samples/writer/build-pe.ts';
import { carve } from './carve.ts';

it.each([0, 1, 65_534, 65_535, 65_536, 4 * 2 ** 20 - 1])(
  'finds a program at %i',
  async (offset) => {
    const source = memorySource(concat(new Uint8Array(offset), buildPe()));
    const found = [];
    for await (const one of carve(source, { offset: 0, size: source.size }, { fit: 'tight' }))
      found.push(one);
    expect(found).toMatchObject([{ offset, size: buildPe().length }]);
  },
);
