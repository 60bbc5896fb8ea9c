import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { shippedModels } from '../../cli/model-files.ts';
import { extractFeatures } from '../../features/extract.ts';
import { NETWORK_IDS } from '../../ml/networks/network.ts';
import { readModel } from '../../ml/store.ts';
import { startWasm } from '../../ml/wasm.ts';
import { buildPe, words } from '../../samples/writer/build-pe.ts';
import { loadFamilyModel } from './family.ts';

const WRITABLE_DATA = 0xc000_0040;
const BASE_OF_DATA = 0x80 + 48;
const filler = (outputLength) => createHash('shake128', { outputLength }).digest();

/** Random filler, laid out as an assembler's linker laid out that family: a tiny loader, then data. */
function lookalike() {
  const bytes = buildPe({
    fields: {
      MajorLinkerVersion: 5,
      MinorLinkerVersion: 12,
      MajorOperatingSystemVersion: 4,
      MajorSubsystemVersion: 4,
      MajorImageVersion: 4,
      Subsystem: 2,
      DllCharacteristics: 0,
      Characteristics: 0x10f,
      SectionAlignment: 0x200,
      SizeOfHeaders: 0x200,
      BaseOfCode: 0x200,
    },
    sections: [
      { name: '.text', data: filler(512) },
      { name: '.data', data: filler(7168), characteristics: WRITABLE_DATA },
    ],
    directories: { 1: [0x1000, 40], 12: [0x1000, 8] },
  });
  // The usual DOS header, which the writer leaves blank.
  bytes.set(words(2, [0x90, 3, 0, 4, 0, 0xffff, 0, 0xb8, 0, 0, 0, 0x40]), 2);
  bytes.set(words(4, [0x2000]), BASE_OF_DATA);
  return bytes;
}

it('the shipped model names the family that an inert program is laid out like', async ({
  skip,
}) => {
  const networks = await Promise.allSettled(NETWORK_IDS.map((id) => readModel(shippedModels, id)));
  skip(
    networks.some(({ status }) => status === 'rejected'),
    'the published networks are missing',
  );
  await startWasm();
  const model = await loadFamilyModel(shippedModels);
  const family = await model.predict(await extractFeatures(memorySource(lookalike())));
  model.dispose();
  expect(family).toMatchObject({
    status: 'named',
    name: 'Poison',
    reason: expect.stringContaining('not proof'),
  });
});
