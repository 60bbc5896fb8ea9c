import { expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { sampleBytes } from '../../testing/sample-bytes.ts';
import { buildDotnet } from '../../testing/code-fixtures.ts';
import { upxFixture } from '../../testing/packages.ts';
import { findingCodes, gapCodes } from '../../testing/report-parts.ts';
import { checksSaying, scanBytes } from '../../testing/scan-bytes.ts';
import FIXTURES from '../../testing/upx-fixtures.json' with { type: 'json' };
import { parseLayout } from '../pe/parse.ts';

const scan = (bytes) => scanBytes('a.exe', bytes, { checks: checksSaying('no-signs') });
const packed = Buffer.from(upxFixture('nrv2b-x86.exe'));
const { optional, sections } = await parseLayout(memorySource(packed));
const entry = optional.AddressOfEntryPoint - sections[1].virtualAddress + sections[1].offset;
const header = packed.indexOf('UPX!');

it.each(Object.keys(FIXTURES).filter((name) => name.includes('-')))(
  'gets back the program that UPX packed into %s',
  async (name) => {
    const [outer, inner] = await scan(upxFixture(name));
    const [original] = await scan(upxFixture(name.split('-')[1]));
    const telling = ({ pe: { imports, exports, imphash, sections } }) => ({
      // UPX writes the name of kernel32.dll in capitals.
      imports: imports.map(({ dll, functions }) => [dll.toLowerCase(), functions]),
      exports,
      imphash,
      code: sections[0],
    });
    expect(telling(inner)).toEqual(telling(original));
    expect(outer.verdict).toMatchObject({
      level: original.verdict.level,
      explanation: expect.stringContaining('packed (compressed) with UPX'),
    });
    expect(findingCodes(outer)).not.toContain('upx-changed');
  },
);

it.each([
  ['mark', header],
  ['header', header + 9],
  ['data', header + 200],
  ['loader', entry],
])('does not clear a file whose %s was changed', async (_, at) => {
  const [report] = await scan(packed.with(at, packed[at] ^ 1));
  expect(findingCodes(report)).toContain('upx-changed');
  expect(gapCodes(report)).toContain('packed');
  expect(report.verdict.level).not.toBe('no-signs');
});

it('recognises a .NET program that only loads another', async () => {
  const members = ['Load', 'get_EntryPoint'].map((name) => `System.Reflection.Assembly::${name}`);
  const resources = { data: sampleBytes(60_000) };
  const gapsOf = async (spec) => gapCodes((await scan(buildDotnet(spec)))[0]);
  expect(await gapsOf({ members, resources })).toContain('packed');
  expect(await gapsOf({ resources })).not.toContain('packed');
});
