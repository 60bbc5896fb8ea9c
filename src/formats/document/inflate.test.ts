import { deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { inflateZlib } from './inflate.ts';

const survey = { admit() {} };
const content = new Uint8Array(400_000).fill(7);

it('inflates stored blocks of the greatest length', () => {
  const packed = deflateSync(content, { level: 0, chunkSize: 1 << 20 });
  expect(inflateZlib(packed, survey)).toHaveLength(content.length);
});

it('refuses a stream with much other data behind it', () => {
  const packed = Buffer.concat([deflateSync('short'), content]);
  expect(() => inflateZlib(packed, survey)).toThrow();
});
