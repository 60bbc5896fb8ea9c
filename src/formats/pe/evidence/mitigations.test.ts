import { expect, it } from 'vitest';
import { memorySource } from '../../../bytes/byte-source.ts';
import { buildPe } from '../../../samples/writer/build-pe.ts';
import { wordMitigation } from '../../../verdict/wording/evidence.ts';
import { parseLayout } from '../parse.ts';
import { listMitigations } from './mitigations.ts';

async function described(DllCharacteristics, guards) {
  const layout = await parseLayout(memorySource(buildPe({ fields: { DllCharacteristics } })));
  return listMitigations(layout, guards).map(wordMitigation);
}

it('does not describe a defence that is off as working', async () => {
  const guards = { cookie: true, safeHandlers: true, instrumented: true, shadowStack: true };
  const [on, off] = [await described(0x4140, guards), await described(0, {})];
  expect(off).toContainEqual({
    id: 'cfg',
    name: 'Control Flow Guard',
    enabled: false,
    description: 'Indirect calls are not checked.',
  });
  for (const [i, { enabled, description }] of on.entries()) {
    expect([enabled, off[i].enabled]).toEqual([true, false]);
    expect(off[i].description).not.toBe(description);
  }
});
