import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { asText, magic } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { KIB } from '../../common/sizes.ts';
import { concat } from '../../samples/writer/build-pe.ts';
import { buildZip } from '../../testing/build-zip.ts';
import {
  buildPyInstaller,
  pythonCode,
  smallProgram,
  TELLING_TEXTS,
} from '../../testing/installers.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';
import { withoutFraming } from './framing.ts';
import { unmarshal } from './marshal.ts';

const code = pythonCode('Hello');
const pyc = (body) => concat(magic('\xa7\r\r\n'), new Uint8Array(12), body);
const scan = (spec, host?) => scanBytes('app.exe', buildPyInstaller(spec, host));
const names = (reports) => reports.slice(1).map(({ file }) => file.name.replace('app.exe/', ''));

it("reads the numbers and names in Python 2.7's list of modules", () => {
  // As Python 2.7.18's marshal.dumps wrote it.
  const written =
    '5b02000000280200000074030000006170702803000000466c010000000c00697011010028020000005200000000280300000069010000006c02000000401c0100490000000002000000';
  expect(unmarshal(new Cursor(Buffer.from(written, 'hex')))).toEqual([
    ['app', [0, 12, 70_000]],
    ['app', [1, 40_000, 2 ** 33]],
  ]);
});

describe('a PyInstaller program', () => {
  it("tells the author's code from the runtime's, and clears neither", async () => {
    const reports = await scan({
      scripts: { pyiboot01_bootstrap: code, app: code },
      modules: { os: code, 'json.decoder': code, helper: code, web: code, 'web.api': code },
      files: {
        'python311.dll': smallProgram(),
        'base_library.zip': await buildZip({ 'abc.pyc': pyc(code), 'io.pyc': pyc(code) }),
      },
    });
    expect(names(reports)).toEqual([
      'app.pyc',
      'helper.pyc',
      'web (2 files)',
      'python311.dll',
      'Python runtime (3 files)',
      'base_library.zip/Python runtime (2 files)',
    ]);
    expect(reports[0]).toMatchObject({
      verdict: { level: 'not-assessed', headline: expect.stringContaining('app.pyc') },
      gaps: [],
      facts: { bundle: { kind: 'PyInstaller, Python 3.11', packages: ['helper', 'web'] } },
    });
  });

  it("does not let a program hide under a runtime's name", async () => {
    const reports = await scan({ modules: { os: concat(code, smallProgram()) } });
    expect(reports[1].file).toMatchObject({ format: 'pe', size: smallProgram().length });
  });

  it("gives the author's addresses exactly, and not the runtime's", async () => {
    const [app] = await scan({
      scripts: { app: pythonCode('https://example.invalid/hook', 'next') },
      modules: { os: pythonCode('https://example.invalid/manual') },
    });
    expect(app.indicators.map(({ value }) => value)).toEqual(['https://example.invalid/hook']);
  });

  it("finds behaviours under a runtime's name", async () => {
    const [app] = await scan({ modules: { os: code, json: pythonCode(...TELLING_TEXTS) } });
    expect(app.verdict.blame).toBe('app.exe/Python runtime (2 files)');
  });

  it('is read behind a changed bootloader, which is then judged too', async () => {
    const [app, script] = await scan({ scripts: { app: code } }, smallProgram());
    expect(script.file.format).toBe('pyc');
    expect(app.findings.map(({ code }) => code)).not.toContain('container');
    expect(app.verdict.level).toBe('not-assessed');
  });

  it('is read under padding, and is truncated without its index', async () => {
    const whole = buildPyInstaller({ scripts: { app: code } });
    const padded = await scanBytes('app.exe', concat(whole, new Uint8Array(300 * KIB)));
    expect(names(padded)).toEqual(['app.pyc']);
    const [cut] = await scanBytes('app.exe', whole.subarray(0, -100));
    expect(cut.gaps.map(({ code }) => code)).toEqual(['truncated']);
  });

  it('stops a member that is larger than it claims', async () => {
    const bytes = buildPyInstaller({ files: { a: new Uint8Array(0x12345) } });
    bytes[Buffer.from(bytes).lastIndexOf(magic('\0\x01\x23\x45')) + 1] = 0;
    const [, member] = await scanBytes('app.exe', bytes);
    expect(member.gaps[0].message).toContain('larger than its stated size');
  });
});

describe('the strings of compiled Python', () => {
  it('stand apart, module after module', async () => {
    const bytes = concat(pyc(pythonCode('one', 'two')), pyc(pythonCode('three', 'four')));
    expect(asText(bytes)).toContain('onez');
    const texts = asText(await withoutFraming(memorySource(bytes))).match(/[a-z]+/g);
    expect(texts.filter((text) => text !== 'app')).toEqual(['one', 'two', 'three', 'four']);
  });

  it('are kept after damage', async () => {
    const bytes = pyc(magic('?hidden text'));
    expect(await withoutFraming(memorySource(bytes))).toEqual(bytes);
  });
});
