import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { memorySource } from '../../../bytes/byte-source.ts';
import type { Gap } from '../../finding.ts';
import type { Budget } from '../../format.ts';
import { resourceChild } from './children.ts';

test('a packed resource that unpacks to nothing still counts against the budget', async () => {
  const packed = deflateSync(new Uint8Array());
  const resource = {
    name: 'costura.a.dll.compressed',
    offset: 0,
    size: packed.length,
    head: packed,
  };
  const refusal: Gap = { code: 'limit', limit: 'scanned-bytes', max: packed.length };
  let left = packed.length;
  const budget: Partial<Budget> = {
    admit: () => null,
    admitScan: (bytes) => ((left -= bytes) < 0 ? refusal : null),
  };
  const { open } = resourceChild(memorySource(packed), resource, budget as Budget);
  expect(await open()).toMatchObject({ size: 0 });
  expect(await open()).toBe(refusal);
});
