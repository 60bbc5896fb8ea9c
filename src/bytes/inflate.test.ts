import { randomBytes } from 'node:crypto';
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MIB } from '../common/sizes.ts';
import { memorySource } from './byte-source.ts';
import { inflateAtOnce, inflateBytes, inflateSource, joinPieces } from './inflate.ts';

const PLAIN = Buffer.from(randomBytes(100_000).toString('hex'));
const BARE = deflateRawSync(PLAIN);

function inflated(packed, options) {
  const pieces = [];
  const end = inflateBytes(packed, options, (piece) => (pieces.push(piece), null));
  return { end, bytes: Buffer.from(joinPieces(pieces)) };
}

test.each([
  ['bare', deflateRawSync],
  ['zlib', deflateSync],
  ['any', deflateRawSync],
  ['any', deflateSync],
  ['any', gzipSync],
] as const)('inflates a stream with the wrapping %s (%#)', (wrapping, pack) => {
  const { end, bytes } = inflated(pack(PLAIN), { wrapping });
  expect([end, bytes.equals(PLAIN)]).toEqual([null, true]);
});

test('a stream that breaks off is faulty unless that is allowed', () => {
  const cut = BARE.subarray(0, -1000);
  expect(inflated(cut, { wrapping: 'bare' }).end).toBe('faulty');
  const { end, bytes } = inflated(cut, { wrapping: 'bare', mayBreakOff: true });
  expect(end).toBeNull();
  expect(bytes.length).toBeGreaterThan(0.9 * PLAIN.length);
  expect(bytes.equals(PLAIN.subarray(0, bytes.length))).toBe(true);
});

test('stops a bomb after one step, with the reason of its caller', async () => {
  const bomb = memorySource(deflateRawSync(Buffer.alloc(16 * MIB)));
  let size = 0;
  const end = await inflateSource(bomb, { wrapping: 'bare', stepBytes: 1024 }, (piece) => {
    size += piece.length;
    return 'too large';
  });
  expect(end).toBe('too large');
  expect(size).toBeLessThan(2 * MIB);
});

test('does not take an error of its caller for a fault', () => {
  const refuse = () => {
    throw new RangeError('refused');
  };
  expect(() => inflateBytes(BARE, { wrapping: 'bare' }, refuse)).toThrow('refused');
});

test('at once, gives no more than was asked for, and null for a fault', () => {
  expect(Buffer.from(inflateAtOnce(BARE, 10)!)).toEqual(PLAIN.subarray(0, 10));
  expect(inflateAtOnce(Uint8Array.of(0xff, 0xff), 10)).toBeNull();
});
