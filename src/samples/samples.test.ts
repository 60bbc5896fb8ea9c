import { describe, expect, it } from 'vitest';
import { shippedModels } from '../cli/model-files.ts';
import { loadDetector } from '../models/detector/detector.ts';
import { Runtime } from '../ml/runtime.ts';
import { analyze } from '../scan/analyze.ts';
import { memorySource } from '../bytes/byte-source.ts';
import { familyNotRun } from '../report/failed-report.ts';
import { Image } from '../formats/pe/image.ts';
import { parseLayout } from '../formats/pe/parse.ts';
import { Reader } from '../bytes/reader.ts';
import { checkSignature } from '../testing/check-signature.ts';
import { evidenceOf } from '../testing/evidence-of.ts';
import { buildSamples } from './samples.ts';

const samples = Object.fromEntries(buildSamples().map(({ id, bytes }) => [id, bytes]));
const detector = new Runtime(loadDetector, { files: shippedModels });
const models = {
  judge: (header) => detector.predict(header),
  resemble: async () => familyNotRun(''),
};

async function levelOf(bytes) {
  const { value } = await analyze('sample.exe', memorySource(bytes), models).next();
  return value.report.verdict.level;
}

describe('the training samples', () => {
  it('get the verdicts that they teach from the shipped detector', async () => {
    expect(await levelOf(samples.ordinary)).toBe('no-signs');
    expect(await levelOf(samples.tampered)).toBe('no-signs');
    expect(await levelOf(samples.packed)).toMatch(/^(suspicious|malware-like)$/);
  });

  it('look ordinary and packed', async () => {
    const ordinary = await evidenceOf(samples.ordinary);
    expect(ordinary.version.strings).toContainEqual({ name: 'CompanyName', value: 'Bytelens' });
    expect(new Set(ordinary.capabilities.map(({ rarity }) => rarity))).toEqual(new Set(['common']));
    expect(ordinary.notes).toEqual([]);
    const packed = await evidenceOf(samples.packed);
    expect(packed.builtWith).toContainEqual(expect.objectContaining({ role: 'packer' }));
    expect(packed.capabilityLimits).toContain('packed');
  });

  // If this fails after a change to the ordinary sample, run scripts/evidence/sign-sample.ts.
  it('have a signature that one changed byte breaks', async () => {
    expect(await checkSignature(samples.signed)).toMatchObject({
      status: 'intact',
      trusted: false,
      summary: expect.stringContaining('claims to be Bytelens training sample'),
    });
    expect(samples.tampered.filter((byte, i) => byte !== samples.signed[i])).toHaveLength(1);
    expect((await checkSignature(samples.tampered)).status).toBe('broken');
  });

  it.each(Object.keys(samples))('%s starts at a trap and runs nothing before it', async (id) => {
    const source = memorySource(samples[id]);
    const { sections, optional, directories } = await parseLayout(source);
    const entry = new Image(new Reader(source), sections).locate(optional.AddressOfEntryPoint);
    expect(new Set(samples[id].subarray(entry, entry + 256))).toEqual(new Set([0xcc]));
    expect(directories.tls).toBeUndefined();
  });
});
