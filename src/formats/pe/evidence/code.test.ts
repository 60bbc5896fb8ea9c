import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { buildPe } from '../../../samples/writer/build-pe.ts';
import {
  buildDotnet,
  buildGo,
  buildWithTexts,
  CODE_FIXTURES,
} from '../../../testing/code-fixtures.ts';
import { evidenceOf } from '../../../testing/evidence-of.ts';
import { scanBytes } from '../../../testing/scan-bytes.ts';
import { factRows } from '../../../verdict/answer.ts';
import { MAX_LISTED } from '../dotnet/limits.ts';

const scan = async (bytes) => (await scanBytes('a.exe', bytes))[0];
const capabilities = ({ evidence }) =>
  Object.fromEntries(evidence.capabilities.map(({ id, functions }) => [id, functions]));

describe('.NET', () => {
  test('gives its identity, references, calls and texts', async () => {
    const { facts } = await scan(CODE_FIXTURES['dotnet.exe']());
    expect(facts.dotnet).toMatchObject({
      runtime: 'v4.0.30319',
      assembly: { name: 'Demo', version: '1.2.3.4', publicKeyToken: null },
      mvid: '03020100-0504-0706-0809-0a0b0c0d0e0f',
      references: [{ name: 'mscorlib', version: '4.0.0.0', publicKeyToken: 'b77a5c561934e089' }],
      pinvokes: [{ dll: 'user32.dll', functions: ['MessageBoxW'] }],
      members: ['System.Console::WriteLine', 'System.IO.File::Delete'],
      userStrings: ['https://updates.invalid/demo'],
      obfuscation: [],
    });
    expect(factRows(facts)).toContainEqual(['Native functions declared', 'MessageBoxW']);
  });

  test('feeds the capabilities, also with members that the report does not list', async () => {
    const filler = Array.from({ length: MAX_LISTED }, (_, i) => `System.Math::F${i}`);
    const report = await scan(
      buildDotnet({
        members: [...filler, 'System.Diagnostics.Process::Start'],
        pinvokes: ['User32!SetWindowsHookExW'],
      }),
    );
    expect(report.facts.dotnet.members).toEqual(filler);
    expect(capabilities(report)).toEqual({
      start: ['System.Diagnostics.Process::Start'],
      keys: ['user32!SetWindowsHookExW'],
    });
  });

  test('opens the programs in its resources, each once', async () => {
    const [, ...inside] = await scanBytes('a.exe', CODE_FIXTURES['dotnet.exe']());
    expect(inside.map(({ file }) => [file.name, file.format, file.size])).toEqual([
      ['a.exe/resource Demo_resources:helper', 'pe', buildPe().length],
      ['a.exe/resource costura_library_dll_compressed', 'pe', buildPe().length],
    ]);
  });

  test('a compressed resource that is cut or garbled is a gap', async () => {
    const whole = deflateSync(buildWithTexts(Array.from({ length: 500 }, (_, i) => i).join()));
    for (const bytes of [whole.subarray(0, 400), new Uint8Array(40).fill(0xff)]) {
      const resources = { 'costura.a.dll.compressed': bytes };
      const [, child] = await scanBytes('a.exe', buildDotnet({ resources }));
      expect(child.gaps).toMatchObject([{ code: 'damaged' }]);
    }
  });

  test('notices obfuscators, and then says that its list is short', async () => {
    const types = ['ConfusedByAttribute', ...'abcdefgh'];
    const { facts, evidence } = await scan(buildDotnet({ types }));
    expect(facts.dotnet.obfuscation).toEqual([
      { sign: 'watermark', tool: 'ConfuserEx', type: 'ConfusedByAttribute' },
      { sign: 'unreadable-names', share: 8 / 9 },
    ]);
    expect(evidence.capabilityLimits).toMatch(/obfuscated/);
  });

  test('broken metadata is a gap, and no program that calls nothing', async () => {
    const bytes = Buffer.from(buildDotnet());
    bytes.write('XXXX', bytes.indexOf('BSJB'));
    const report = await scan(bytes);
    expect(report.facts.dotnet).toBeUndefined();
    expect(report.verdict).toMatchObject({ level: 'not-assessed', basis: 'table-cut' });
  });
});

test('a Go program gives its modules and packages, which feed the capabilities', async () => {
  const modules =
    'path\ta.invalid/cmd\nmod\ta.invalid\t(devel)\t\ndep\tgopkg.in/yaml.v3\tv3.0.1\th1:x\nbuild\tGOOS=windows\n';
  const functions = [
    'gopkg.in/yaml%2ev3.Marshal',
    'slices.Sort[go.shape.[]a.invalid/b.T]',
    'type:.eq.net/url.URL',
    'net/http.(*Client).do',
    'golang.org/x/sys/windows/registry.regSetValueEx',
  ];
  const report = await scan(buildGo(functions, modules));
  expect(report.facts.go).toEqual({
    version: 'go1.22.3',
    path: 'a.invalid/cmd',
    module: { path: 'a.invalid', version: '(devel)' },
    dependencies: [{ path: 'gopkg.in/yaml.v3', version: 'v3.0.1' }],
    settings: ['GOOS=windows'],
    stripped: true,
    packages: [
      'golang.org/x/sys/windows/registry',
      'gopkg.in/yaml.v3',
      'net/http',
      'runtime',
      'slices',
    ],
    counts: { dependencies: 1, packages: 5, functions: 6 },
  });
  expect(capabilities(report)).toEqual({ web: [functions[3]], 'write-registry': [functions[4]] });
});

test('a Rust program gives its crates', async () => {
  const report = await scan(CODE_FIXTURES['rust.exe']());
  expect(report.facts.rust.crates).toEqual([{ name: 'ureq', version: '2.9.1' }]);
  expect(capabilities(report)).toEqual({ web: ['ureq'] });
});

test.each([
  ['Nim', 'SIGSEGV: Illegal storage access. (Attempt to read from nil?)'],
  ['.NET NativeAOT', 'DNDH\x04\0\0\0'],
])('recognises %s', async (name, text) => {
  expect((await evidenceOf(buildWithTexts(text))).builtWith).toMatchObject([{ name }]);
});
