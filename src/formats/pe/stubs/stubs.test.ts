import { describe, expect, it } from 'vitest';
import { magic } from '../../../bytes/bytes.ts';
import { ascii, concat, words } from '../../../samples/writer/build-pe.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import {
  innoLoader,
  NSIS,
  nsisPayload,
  program,
  PYINSTALLER,
  pyInstallerPayload,
  scopeOf,
  sevenZipPayload,
  utf16,
  withCertificates,
  zipPayload,
} from '../../../testing/stubs.ts';

const BODY = new Uint8Array(400 * KIB).fill(0x55);
const stubId = async (...parts) => (await scopeOf(...parts)).stub?.id ?? null;

const SEVEN_ZIP = {
  code: 150 * KIB,
  imports: { 'OLEAUT32.dll': ['SysAllocString'] },
  resource: { type: 16, name: 1, data: utf16('OriginalFilename 7z.sfx.exe') },
};
const DISTLIB = {
  code: 55 * KIB,
  imports: { 'KERNEL32.dll': ['CreateProcessW'] },
  text: ascii('Failed to find shebang\0Unable to create process using'),
};

describe.each([
  ['nsis', NSIS, nsisPayload],
  ['pyinstaller', PYINSTALLER, pyInstallerPayload],
  ['7zip-sfx', SEVEN_ZIP, sevenZipPayload],
  ['python-script-launcher', DISTLIB, zipPayload],
])('%s', (id, host, payload) => {
  it('is recognised with its payload, which explains the overlay', async () => {
    expect(await scopeOf(program(host), payload(BODY))).toEqual({
      stub: { id, role: expect.any(String) },
      packer: null,
      unexplainedOverlay: false,
    });
  });

  it('is recognised when signed, and when it carries nothing', async () => {
    const signed = withCertificates(concat(program(host), payload(BODY)), 80 * KIB);
    expect(await stubId(signed)).toBe(id);
    expect(await stubId(program(host))).toBe(id);
  });

  it('is not an ordinary program of its size that carries its payload, or all of it', async () => {
    const ordinary = program({ code: host.code, extraSection: host.extraSection });
    for (const carried of [payload(BODY), concat(program(host), payload(BODY))]) {
      expect(await scopeOf(ordinary, carried)).toMatchObject({
        stub: null,
        unexplainedOverlay: true,
      });
    }
  });

  it('is not a program that has its marks, but far more code or data', async () => {
    expect(await stubId(program({ ...host, code: 2 * MIB }), payload(BODY))).toBeNull();
    const text = concat(BODY, program(host));
    expect(await stubId(program({ ...host, text }), payload(BODY))).toBeNull();
  });

  it('is not one whose payload disagrees with the file', async () => {
    expect(await stubId(program(host), payload(BODY, 1000))).toBeNull();
    expect(await stubId(program(host), BODY)).toBeNull();
  });

  it('is not a DLL, nor one that starts outside its code', async () => {
    for (const fields of [{ Characteristics: 0x2102 }, { AddressOfEntryPoint: 0x1000 + MIB }]) {
      expect(await stubId(program({ ...host, fields }), payload(BODY))).toBeNull();
    }
  });
});

describe('installers', () => {
  it('stay stubs when the download was cut short', async () => {
    const cut = (payload) => payload.subarray(0, 100 * KIB);
    expect(await stubId(program(NSIS), cut(nsisPayload(BODY)))).toBe('nsis');
    const archive = pyInstallerPayload(concat(magic('\x78\xda'), BODY));
    expect(await stubId(program(PYINSTALLER), cut(archive))).toBe('pyinstaller');
  });

  it('are judged if they import what the stub does not', async () => {
    const imports = { ...NSIS.imports, 'WININET.dll': ['InternetOpenW'] };
    expect(await stubId(program({ ...NSIS, imports }), nsisPayload(BODY))).toBeNull();
  });

  it('do not take their marks from a resource', async () => {
    const resource = { type: 10, name: 1, data: program(PYINSTALLER) };
    expect(await stubId(program({ ...PYINSTALLER, text: undefined, resource }))).toBeNull();
  });

  it.each([
    [1, (offset) => words(4, [1, 0, 0, 0, 0, offset, 0, 0, 0])],
    [2, (offset) => concat(words(4, [2, 0, 0, 0, 0, 0, 0]), words(8, [offset, 0, 0]))],
  ])("follow version %i of Inno Setup's offset table", async (_, fields) => {
    const loader = (offset) => innoLoader(fields(offset));
    const payload = concat(BODY, ascii('Inno Setup Setup Data (6.4.0)'));
    const offset = loader(0).length + BODY.length;
    expect(await stubId(loader(offset), payload)).toBe('inno-loader');
    expect(await stubId(loader(offset - 1), payload)).toBeNull();
  });

  it("follow a WiX bundle's section to its cabinet", async () => {
    const bundle = (stubSize) =>
      program({
        code: 300 * KIB,
        text: utf16('WixBundleName'),
        extraSection: { name: '.wixburn', data: words(4, [0xf14300, 2, 0, 0, 0, 0, stubSize]) },
      });
    const size = bundle(0).length;
    expect(await stubId(bundle(size), ascii('MSCF'), BODY)).toBe('wix');
    expect(await stubId(bundle(size + 8), ascii('MSCF'), BODY)).toBeNull();
  });

  it('find a cabinet in a named resource', async () => {
    const extractor = (name) =>
      program({
        code: 32 * KIB,
        text: ascii('wextract_cleanup%d\0RUNPROGRAM'),
        resource: { type: 10, name, data: concat(ascii('MSCF'), BODY) },
      });
    expect(await stubId(extractor('CABINET'))).toBe('cabinet-sfx');
    expect(await stubId(extractor('CABINETS'))).toBeNull();
  });

  it('need both WinRAR and its archive', async () => {
    const archive = concat(magic('Rar!\x1a\x07\x01\0'), BODY);
    const host = { code: 200 * KIB, text: utf16('GETPASSWORD1\0LICENSEDLG') };
    expect(await stubId(program(host), archive)).toBe('winrar-sfx');
    expect(await stubId(program(host), BODY)).toBeNull();
    expect(await stubId(program({ code: host.code }), archive)).toBeNull();
  });
});

describe('runtime hosts', () => {
  const others = Array.from({ length: 3000 }, (_, i) => `${'amuz'[i % 4]}_function_${i}`);

  it('are found by one export among thousands, with an engine behind it', async () => {
    const exports = [...others, 'napi_create_function'];
    expect(await stubId(program({ code: 7 * MIB, exports }))).toBe('javascript-runtime');
    expect(await stubId(program({ code: 7 * MIB, exports: others }))).toBeNull();
    expect(await stubId(program({ code: 100 * KIB, exports }))).toBeNull();
  });

  it('do not include a large program that embeds Python', async () => {
    const imports = { 'python311.dll': ['Py_Main'] };
    expect(await stubId(program({ code: 4 * KIB, imports }))).toBe('python-launcher');
    expect(await stubId(program({ code: 400 * KIB, imports }))).toBeNull();
  });
});
