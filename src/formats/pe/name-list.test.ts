import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NameList } from './name-list.ts';

const LIMIT = 512;
const name = fc.uint8Array({ min: 1, maxLength: 600, size: 'max' });

it('gives what decoding each name on its own gives', () => {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  fc.assert(
    fc.property(fc.array(fc.oneof(name, fc.string()), { maxLength: 60, size: 'max' }), (given) => {
      const list = new NameList();
      for (const item of given) {
        if (typeof item === 'string') list.push(item);
        else list.copy(Uint8Array.of(7, ...item, 0, 7), 1, LIMIT);
      }
      expect(list.take()).toEqual(
        given.map((item) =>
          typeof item === 'string' ? item : decoder.decode(item.subarray(0, LIMIT)),
        ),
      );
      expect([list.count, list.take()]).toEqual([given.length, []]);
    }),
    { seed: 1 },
  );
});

it('keeps the names before one that the file cuts off', () => {
  const [list, page] = [new NameList(), new TextEncoder().encode('Open\0Clo')];
  list.copy(page, 0, LIMIT);
  expect(() => list.copy(page, 5, LIMIT)).toThrow('past-the-end');
  expect(list.take()).toEqual(['Open']);
});
