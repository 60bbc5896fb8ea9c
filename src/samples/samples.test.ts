import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MODELS_FOLDER } from '../cli/paths.ts';
import { WHOLE_FILE_MODEL } from '../models/whole-file/model.ts';
import { headerChecks, scanBytes, shippedChecks } from '../testing/scan-bytes.ts';
import { memorySource } from '../bytes/byte-source.ts';
import { Image } from '../formats/pe/image.ts';
import { parseLayout } from '../formats/pe/parse.ts';
import { Reader } from '../bytes/reader.ts';
import { checkSignature } from '../testing/check-signature.ts';
import { evidenceOf } from '../testing/evidence-of.ts';
import { wordSignature } from '../verdict/wording/signatures.ts';
import { buildSamples } from './samples.ts';

const samples = Object.fromEntries(buildSamples().map(({ id, bytes }) => [id, bytes]));
const checks = shippedChecks;
const hasWholeFileModel = existsSync(join(MODELS_FOLDER, WHOLE_FILE_MODEL));

async function outcomesWith(checks) {
  const scans = Object.values(samples).map((bytes) => scanBytes('sample.exe', bytes, { checks }));
  const outcomes = (await Promise.all(scans)).map(([{ verdict }]) => verdict.outcome);
  return Object.fromEntries(Object.keys(samples).map((id, i) => [id, outcomes[i]]));
}

describe('the training samples', () => {
  const TAUGHT = { packed: 'malware-like', tampered: 'warning' };

  it.skipIf(!hasWholeFileModel)('get the verdicts that they teach (needs EMBER2024)', async () => {
    const cleared = { ordinary: 'no-signs', signed: 'no-signs' };
    expect(await outcomesWith(checks)).toEqual({ ...TAUGHT, ...cleared });
  });

  it('raise alarms from the header alone too', async () => {
    const { wholeFileModel } = headerChecks;
    const quiet = expect.stringMatching(/^(no-signs|not-assessed)$/);
    expect(await outcomesWith({ ...checks, wholeFileModel })).toEqual({
      ...TAUGHT,
      packed: 'suspicious',
      ordinary: quiet,
      signed: quiet,
    });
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
    expect(wordSignature(await checkSignature(samples.signed))).toMatchObject({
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
