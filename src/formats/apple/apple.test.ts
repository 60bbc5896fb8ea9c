import { unzipSync } from 'fflate';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { ascii, concat } from '../../samples/writer/build-pe.ts';
import { plainZip } from '../../testing/archives.ts';
import { packageFixture } from '../../testing/packages.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const reportOn = async (name, bytes = packageFixture(name)) => (await scanBytes(name, bytes))[0];
const flipped = (bytes, at) => bytes.with(at, bytes[at] ^ 1);

it.each([
  ['unsigned.macho', 'none', 'unsigned'],
  ['ad-hoc.macho', 'intact', 'ad-hoc'],
  ...['signed.macho', 'universal.macho', 'app.zip', 'tool.dmg', 'tool.pkg'].map((name) => [
    name,
    'intact',
    'self-signed',
  ]),
])('finds the signature of %s %s, and does not trust it', async (name, status, code) => {
  const { signature, verdict } = await reportOn(name);
  expect(signature).toMatchObject({ status, trusted: false, fault: { code } });
  expect(verdict.level).toBe('not-assessed');
});

it('gives the team and the entitlements that apple-codesign wrote', async () => {
  const { apple, native } = (await reportOn('signed.macho')).facts;
  expect(apple).toMatchObject({
    entitlements: ['com.apple.security.device.camera'],
    hasTicket: false,
  });
  expect(native.imports).toEqual(expect.arrayContaining(['connect', 'execve']));
  expect((await reportOn('tool.pkg')).facts.apple.team).toBe('SAMPLETEAM');
});

it('accepts what an earlier, longer signature left behind the present one', async () => {
  const bytes = Buffer.from(packageFixture('signed.macho'));
  const start = bytes.lastIndexOf('fade0cc0', -1, 'hex');
  const end = start + bytes.readUInt32BE(start + 4);
  const { signature } = await reportOn('a', bytes.fill(7, end, end + 100));
  expect(signature.status).toBe('intact');
});

it.each(['signed.macho', 'universal.macho'])('sees any changed byte in %s', async (name) => {
  const bytes = packageFixture(name);
  // Without its first four bytes it is no Mach-O file.
  const place = fc.integer({ min: 8, max: bytes.length - 1 });
  const isBroken = async (at) =>
    (await reportOn(name, flipped(bytes, at))).signature?.status === 'broken';
  await fc.assert(fc.asyncProperty(place, isBroken), { seed: 1, numRuns: 60 });
});

it.each([
  ['tool.dmg', (bytes) => flipped(bytes, 100)],
  ['tool.pkg', (bytes) => flipped(bytes, bytes.length - 1)],
  ['signed.macho', (bytes) => concat(bytes, ascii('more'))],
])('warns of a change to %s', async (name, change) => {
  expect(await reportOn(name, change(packageFixture(name)))).toMatchObject({
    signature: { status: 'broken' },
    verdict: { outcome: 'warning' },
  });
});

it.each(['signed.macho', 'universal.macho', 'tool.pkg'])(
  'calls an interrupted download of %s incomplete',
  async (name) => {
    const { verdict } = await reportOn(name, packageFixture(name).slice(0, -100));
    expect(verdict).toMatchObject({ level: 'not-assessed', basis: 'truncated' });
  },
);

describe('an app’s signature', () => {
  const files = unzipSync(packageFixture('app.zip'));
  it.each(['Resources/notes.txt', 'Resources/added.txt', 'Frameworks/added.dylib'])(
    'covers %s',
    async (path) => {
      const changed = plainZip({ ...files, [`Tool.app/Contents/${path}`]: ascii('other') });
      expect((await reportOn('app.zip', changed)).signature.status).toBe('broken');
    },
  );
});
