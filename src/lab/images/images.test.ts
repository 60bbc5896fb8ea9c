import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../core/byte-source.ts';
import { parseLayout } from '../../core/pe/parse.ts';
import { buildPe } from '../../core/writer/build-pe.ts';
import { seededRandom } from '../../models/random.ts';
import { disarm } from './disarm.ts';
import { groupedFolds } from './folds.ts';
import { fingerprintOf, groupNearDuplicates } from './near-duplicates.ts';
import { labelOf, openSample } from './sample-file.ts';

async function bytesOf(file) {
  const source = await openSample(memorySource(file));
  return [...(await source.read(0, source.size))];
}

describe('openSample', () => {
  const grey = (data, channels = 1) =>
    encode({ width: 4, height: data.length / 4 / channels, channels, data: Uint8Array.from(data) });

  it('drops the padding of the last row, and no zeros before that row', async () => {
    expect(await bytesOf(grey([1, 2, 3, 4, 0, 5, 0, 0]))).toEqual([1, 2, 3, 4, 0, 5]);
    expect(await bytesOf(grey([1, 2, 0, 0, 0, 0, 0, 0]))).toEqual([1, 2, 0, 0]);
  });

  it('reads a grey picture that was saved as colour or with a palette', async () => {
    const rgba = [9, 8, 7, 6].flatMap((level) => [level, level, level, 255]);
    expect(await bytesOf(grey(rgba, 4))).toEqual([9, 8, 7, 6]);
    const palette = [9, 8, 7, 6].map((level) => [level, level, level]);
    const data = Uint8Array.of(3, 2, 1, 0);
    const indexed = encode({ width: 4, height: 1, channels: 1, data, palette });
    expect(await bytesOf(indexed)).toEqual([6, 7, 8, 9]);
  });

  it('leaves a program as it is', async () => {
    expect(await bytesOf(Uint8Array.of(0x4d, 0x5a, 0))).toEqual([0x4d, 0x5a, 0]);
  });

  it.each([
    ['not a program, a PNG or a hex dump', new Uint8Array()],
    [
      'not a program, a PNG or a hex dump',
      new TextEncoder().encode('Notes on these samples, in words.'),
    ],
    ['a colour picture', grey([...Array(12).keys()], 3)],
    ['a damaged PNG', grey([1, 2, 3, 4]).slice(0, 40)],
    ['a picture of more than', grey([1, 2, 3, 4]).with(16, 0x7f)],
  ])('refuses %s', async (cause, file) => {
    await expect(bytesOf(file)).rejects.toThrow(cause);
  });
});

it('takes the label from the first folder', () => {
  expect(['Gbot/a.png', 'Gbot\\more\\a.png'].map(labelOf)).toEqual(['Gbot', 'Gbot']);
  expect(() => labelOf('a.png')).toThrow('not in a folder');
});

it('disarms a copy and changes nothing but the entry point', async () => {
  const program = memorySource(buildPe());
  const disarmed = await parseLayout(await disarm(program));
  const original = await parseLayout(program);
  expect(original.optional.AddressOfEntryPoint).not.toBe(0xcc00ffee);
  original.optional.AddressOfEntryPoint = 0xcc00ffee;
  expect(disarmed).toEqual(original);
});

it('groups chains of near-duplicates, but not files that share only padding', () => {
  const block = (seed) => {
    const random = seededRandom(seed);
    return Array.from({ length: 64 }, () => Math.floor(random() * 256));
  };
  const file = (...seeds) =>
    fingerprintOf(Uint8Array.from([...seeds.flatMap(block), ...Array(640).fill(0)]));
  const files = [file(1, 2, 3, 4), file(3, 4, 5, 6), file(2, 3, 4, 5), file(1, 7), file(), file()];
  const groups = groupNearDuplicates(files);
  expect(new Set(groups.slice(0, 3)).size).toBe(1);
  expect(new Set(groups).size).toBe(4);
});

it('keeps groups whole and spreads each label over the folds', () => {
  const samples = Array.from({ length: 60 }, (_, i) => ({
    label: i < 20 ? 'rare' : 'common',
    group: String(Math.floor(i / 2)),
  }));
  const folds = groupedFolds(samples, 5, seededRandom(1));
  expect(folds.every((fold, i) => fold === folds[i ^ 1])).toBe(true);
  for (let fold = 0; fold < 5; fold++) {
    const members = samples.filter((_, i) => folds[i] === fold);
    expect([members.length, members.filter(({ label }) => label === 'rare').length]).toEqual([
      12, 4,
    ]);
  }
  expect(groupedFolds(samples, 5, seededRandom(1))).toEqual(folds);
  expect(groupedFolds(samples, 5, seededRandom(2))).not.toEqual(folds);
});
