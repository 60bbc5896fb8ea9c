import { expect, it } from 'vitest';
import { fuzz } from './fuzz.ts';
import { TARGETS } from './targets.ts';

const MAX_CASES = 400;

it.each(Object.keys(TARGETS))(
  '%s: reads its fixtures, and survives their mutations',
  async (name) => {
    const target = TARGETS[name];
    const cases = Math.min(MAX_CASES, target.cases / 25);
    const { crashes, refused } = await fuzz(target, cases);
    expect(crashes).toEqual([]);
    expect(refused / cases).toBeLessThanOrEqual(target.mostRefused);
    for (const fixture of target.fixtures) await target.read(fixture.bytes, fixture.name);
  },
  120_000,
);

it('reports an error that has no message for the user', async () => {
  const { crashes } = await fuzz({ ...TARGETS['hex-dump'], read: (bytes) => bytes.nothing() }, 3);
  expect(crashes).toEqual([{ index: 0, stack: expect.stringContaining('TypeError') }]);
});
