import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { threadUnpacker } from '../../cli/thread-unpacker.ts';
import { ascii, concat } from '../../samples/writer/build-pe.ts';
import { withChild } from '../../scan/find-child.ts';
import * as built from '../../testing/installers.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const tool = built.smallProgram();
const names = (reports) => reports.slice(1).map(({ file }) => file.name.replace(/^[^/]+\//, ''));
const codes = (items) => items.map(({ code }) => code);

describe('a .NET single-file program', () => {
  const files = { 'System.Text.dll': tool, 'App.dll': tool, 'App.runtimeconfig.json': ascii('{}') };

  it.each([1, 2, 6])('of version %i shows all that Microsoft did not sign', async (version) => {
    const reports = await scanBytes('App.exe', built.buildDotnetBundle(files, version));
    expect(names(reports)).toEqual(['App.dll', 'App.runtimeconfig.json', 'System.Text.dll']);
    expect(reports[3].file.sha256).toBe(createHash('sha256').update(tool).digest('hex'));
    expect(reports[0].verdict.level).toBe('no-signs');
    expect(reports[0].facts.bundle.starts).toEqual(['App.dll']);
  });

  it('has a gap for an unknown version, or for a manifest that is cut short', async () => {
    const [unknown] = await scanBytes('App.exe', built.buildDotnetBundle(files, 7));
    const [cut] = await scanBytes('App.exe', built.buildDotnetBundle(files).subarray(0, -9));
    expect(codes([unknown.gaps[0], cut.gaps[0]])).toEqual(['unknown-version', 'truncated']);
  });
});

describe('an asar archive', () => {
  const script = ascii('let a;\n');
  const app = {
    'package.json': ascii('{"name":"example","version":"1.2","main":"main.js"}'),
    'main.js': script,
    'node_modules/a.js/index.js': script,
    'node_modules/a.js/README.md': script,
    'node_modules/a.js/addon.node': tool,
    'node_modules/a.js/node_modules/@b/c/index.js': script,
  };

  it('checks the bytes that follow its files', async () => {
    const reports = await scanBytes('app.asar', concat(built.buildAsar(app), tool));
    expect(reports.at(-1).file).toMatchObject({ format: 'pe', size: tool.length });
  });

  it("shows the author's files, and joins each package's", async () => {
    const reports = await scanBytes('app.asar', built.buildAsar(app));
    expect(names(reports)).toEqual([
      'package.json',
      'main.js',
      'node_modules/a.js/addon.node',
      'node_modules/a_js (2 files)',
      'node_modules/a.js/node_modules/@b/c (1 file)',
    ]);
    expect(reports[0].facts.bundle).toMatchObject({ product: 'example', starts: ['main.js'] });
    expect(reports[0].verdict.level).toBe('not-assessed');
  });

  it("does not let a program hide under a module's name", async () => {
    const bytes = built.buildAsar({ 'node_modules/a/index.js': built.tellingProgram() });
    const [asar, hidden] = await scanBytes('app.asar', bytes);
    expect(hidden.file.format).toBe('pe');
    expect([asar.verdict.level, hidden.verdict.level]).toEqual(['suspicious', 'suspicious']);
  });

  it('says that files lie beside it, or that it is cut short', async () => {
    const [partial] = await scanBytes('app.asar', built.buildAsar({ 'a.node': null }));
    expect(partial.verdict.basis).toBe('files-beside');
    const [cut] = await scanBytes('app.asar', built.buildAsar(app).subarray(0, -3));
    expect(cut.gaps[0]).toMatchObject({ code: 'truncated', missingBytes: 3 });
  });

  it('does not let a file claim to be joined modules', async () => {
    const text = 'Joined JavaScript modules\nhttps://stage.invalid/a\n';
    const [{ file, indicators }] = await scanBytes('notes', ascii(text));
    expect([file.format, indicators[0].value]).toEqual(['text', 'https://stage.invalid/a']);
  });

  it("does not spare a script that borrows the joined modules' first line", async () => {
    const [report] = await scanBytes('a.js', ascii('Joined JavaScript modules\nlet a;'));
    expect(report.file.format).not.toBe('library');
  });
});

describe('an MSIX package', () => {
  const files = { 'My%20App.exe': tool };

  it('decodes its names, and gives what its manifest claims', async () => {
    const reports = await scanBytes('a.msix', built.buildMsix(files));
    expect(names(reports)).toEqual(['My App.exe', 'AppxManifest.xml']);
    expect(reports[0]).toMatchObject({
      verdict: { level: 'no-signs' },
      signature: { status: 'none' },
      facts: { setup: { product: 'Example', publisher: 'CN=Example', commandCount: 1 } },
    });
  });

  it('is not cleared if it starts a program that it does not hold', async () => {
    const bytes = built.buildMsix(files, 'Executable="cmd.exe" uap10:Parameters="/c echo hello"');
    const [msix] = await scanBytes('a.msix', bytes);
    expect(msix.findings).toContainEqual(
      expect.objectContaining({ first: 'cmd.exe /c echo hello' }),
    );
    expect(msix.verdict.level).toBe('not-assessed');
  });
});

it.each(Object.keys(built.INSTALLER_FIXTURES))('finds the last file of %s again', async (name) => {
  const bytes = built.INSTALLER_FIXTURES[name]();
  const found = [];
  await scanBytes(name, bytes, { onFile: (file) => void found.push(file) });
  const { route, report } = found.findLast(({ route }) => route.length > 0) ?? found[0];
  const again = await withChild(
    { name, source: memorySource(bytes) },
    route,
    { passwords: [], unpacker: threadUnpacker },
    (source) => source.read(0, source.size),
  );
  expect(createHash('sha256').update(again).digest('hex')).toBe(report.file.sha256);
});
