import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { concat } from '../../samples/writer/build-pe.ts';
import { buildInno } from '../../testing/build-inno.ts';
import FIXTURES from '../../testing/installer-fixtures.json' with { type: 'json' };
import { compiledInno, smallProgram, tellingProgram } from '../../testing/installers.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';
import { KNOWN_VERSIONS } from './layouts.ts';

const digest = (bytes, algorithm) => createHash(algorithm.replace('-', '')).update(bytes).digest();
const files = { 'tool.exe': smallProgram() };
const scan = (spec, options?) => scanBytes('setup.exe', buildInno({ digest, ...spec }), options);
const names = (reports) => reports.map(({ file }) => file.name.replace('setup.exe/', ''));
const codes = (items) => items.map(({ code }) => code);

describe("what Inno Setup's own compiler made", () => {
  it.each(Object.keys(FIXTURES.installers))('%s gives its files and what it runs', async (name) => {
    const [setup, ...inside] = await scan(compiledInno(name), { passwords: ['wrong', 'secret'] });
    const installed = inside.filter(({ file }) => file.name.includes('{app}'));
    expect(names(installed)).toEqual(['{app}/notes.txt', '{app}/bin/tool.exe']);
    expect(installed.map(({ file }) => file.sha256)).toEqual(FIXTURES.sha256);
    expect(setup.gaps).toEqual([]);
    expect(setup.facts.setup).toMatchObject({
      product: 'Example',
      version: '1.2',
      publisher: 'Example Org',
      commands: [
        { when: 'install', line: '{app}\\bin\\tool.exe --first-run' },
        { when: 'start-up', line: '{app}\\bin\\tool.exe --tray' },
      ],
    });
  });

  it.each(['5.6.1, locked', '6.4.1, locked'])('%s needs its password', async (name) => {
    const [setup] = await scan(compiledInno(name), { passwords: ['wrong'] });
    expect(setup.verdict).toMatchObject({ level: 'not-assessed', basis: 'locked' });
  });

  it('is not cleared if it has code, and says what the code is able to do', async () => {
    const [setup, code] = await scan(compiledInno('6.4.1'));
    expect(setup.verdict.level).toBe('not-assessed');
    expect(code.findings[0]).toMatchObject({ code: 'setup-code', abilities: ['run', 'libraries'] });
    expect(code.facts.setupCode.imports).toEqual(['kernel32.dll!GetTickCount']);
  });
});

describe('an Inno Setup installer', () => {
  it.each(KNOWN_VERSIONS)('of version %s is cleared by its files', async (version) => {
    const [setup, ...inside] = await scan({ version, files, runs: [['{app}\\TOOL.exe', '']] });
    expect(names(inside)).toEqual(['{app}/tool.exe']);
    expect(setup.verdict).toMatchObject({ level: 'no-signs', basis: 'container' });
  });

  it('answers for a file in it', async () => {
    const [setup] = await scan({ files: { 'tool.exe': tellingProgram() } });
    const alarm = setup.findings.find(({ code }) => code === 'holds-alarm');
    expect(alarm.inner.name).toBe('setup.exe/{app}/tool.exe');
  });

  it('of an unknown version is a gap', async () => {
    const [setup] = await scan({ version: '6.3.9', files });
    expect(setup.gaps[0]).toMatchObject({ code: 'unknown-version', version: '6.3.9' });
  });

  it('is damaged if a file fails its checksum', async () => {
    const [setup, tool] = await scan({ files, digest: undefined });
    expect([setup.verdict.level, ...codes(tool.gaps)]).toEqual(['not-assessed', 'damaged']);
  });

  it('is truncated wherever it is cut', async () => {
    const whole = buildInno({ files, digest, engine: smallProgram() });
    for (const missingBytes of [1, 3000, 4000, 5000]) {
      const [setup] = await scanBytes('setup.exe', whole.subarray(0, -missingBytes));
      expect(setup.gaps[0]).toMatchObject({ code: 'truncated', missingBytes });
    }
  });

  it.each([
    ['{cmd}', '/c echo hello'],
    ['{app}\\tool.exe', 'https://example.invalid/more'],
    ['{app}\\tool.exe', '"{app}\\notes.txt"'],
  ])('is not cleared if it runs %s %s', async (...run) => {
    const [setup, commands] = await scan({
      files: { ...files, 'notes.txt': Uint8Array.of(65) },
      runs: [run],
    });
    expect(codes(setup.findings)).toContain('runs-commands');
    expect([setup.verdict.level, commands.file.role]).toEqual(['not-assessed', 'script']);
  });

  it('has a gap for what it downloads', async () => {
    const [setup] = await scan({ files, addresses: ['https://example.invalid/a.exe'] });
    expect(setup.gaps).toMatchObject([{ code: 'files-elsewhere', count: 1 }]);
  });

  it('shows a setup program that is not the stock one, and a program behind its end', async () => {
    const bytes = concat(buildInno({ engine: smallProgram() }), smallProgram());
    const [, ...inside] = await scanBytes('setup.exe', bytes);
    expect(names(inside)).toEqual(['setup program.exe', expect.stringMatching(/^appended/)]);
  });
});
