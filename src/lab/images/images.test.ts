import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { parseLayout } from '../../formats/pe/parse.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { seededRandom } from '../../ml/random.ts';
import { disarm } from './disarm.ts';
import { groupedFolds } from './folds.ts';
import { blockHashesOf, groupNearDuplicates } from './near-duplicates.ts';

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
    blockHashesOf(Uint8Array.from([...seeds.flatMap(block), ...Array(640).fill(0)]));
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
