// Small inert installers and bundles. Each takes files, so that tests can put in what they need.
import { deflateSync, zipSync, zlibSync } from 'fflate';
import { fromBase64, magic } from '../bytes/bytes.ts';
import { KIB } from '../common/sizes.ts';
import { PYINSTALLER_COOKIE } from '../formats/pe/stubs/payloads.ts';
import { ascii, concat, words } from '../samples/writer/build-pe.ts';
import { buildInno } from './build-inno.ts';
import { buildMsi } from './build-msi.ts';
import FIXTURES from './installer-fixtures.json' with { type: 'json' };
import { dotnetHost, program, PYINSTALLER } from './stubs.ts';

type Files = Record<string, Uint8Array>;

const bigEndian = (...values: number[]): Uint8Array =>
  concat(...values.map((value) => words(4, [value]).reverse()));
const counted = (text: string): Uint8Array => concat(words(1, [text.length]), ascii(text));

/** A code object of Python 3.11 with these constants, and no instructions. */
export function pythonCode(...constants: string[]): Uint8Array {
  const [noBytes, noItems] = [magic('s\0\0\0\0'), magic(')\0')];
  const text = (value: string): Uint8Array => concat(magic('z'), counted(value));
  return concat(
    ...[magic('c'), new Uint8Array(20), noBytes],
    ...[magic(')'), words(1, [constants.length]), ...constants.map(text)],
    ...[noItems, noItems, noBytes, text('app'), text('app'), text('app')],
    ...[words(4, [1]), noBytes, noBytes],
  );
}

function buildPyz(modules: Files): Uint8Array {
  const packed = Object.values(modules).map((code) => zlibSync(code));
  let offset = 12;
  const rows = Object.keys(modules).map((name, i) => {
    const place = [0, (offset += packed[i].length) - packed[i].length, packed[i].length];
    const numbers = place.map((value) => concat(magic('i'), words(4, [value])));
    return concat(magic(')\x02z'), counted(name), magic(')\x03'), ...numbers);
  });
  const index = concat(magic('['), words(4, [rows.length]), ...rows);
  return concat(magic('PYZ\0\xa7\r\r\n'), bigEndian(offset), ...packed, index);
}

export function buildPyInstaller(
  {
    scripts = {},
    modules = {},
    files = {},
  }: Partial<Record<'scripts' | 'modules' | 'files', Files>>,
  host = program(PYINSTALLER),
): Uint8Array {
  const entries = Object.entries({ s: scripts, b: files, z: { 'PYZ.pyz': buildPyz(modules) } })
    .flatMap(([type, group]) =>
      Object.entries(group).map(([name, bytes]) => ({ type, name, bytes })),
    )
    .map((entry) => ({
      ...entry,
      stored: entry.type === 'z' ? entry.bytes : zlibSync(entry.bytes),
    }));
  let offset = 0;
  const rows = entries.map(({ type, name, bytes, stored }) =>
    concat(
      bigEndian(
        19 + name.length,
        (offset += stored.length) - stored.length,
        stored.length,
        bytes.length,
      ),
      words(1, [Number(type !== 'z')]),
      ascii(`${type}${name}\0`),
    ),
  );
  const index = concat(...rows);
  const cookie = [
    magic(PYINSTALLER_COOKIE),
    bigEndian(offset + index.length + 88, offset, index.length, 311),
  ];
  return concat(host, ...entries.map(({ stored }) => stored), index, ...cookie, new Uint8Array(64));
}

/** From version 6 on, its files are compressed. */
export function buildDotnetBundle(files: Files, version = 6): Uint8Array {
  const stored = Object.values(files).map((bytes) => (version >= 6 ? deflateSync(bytes) : bytes));
  let offset = dotnetHost(0).length;
  const rows = Object.entries(files).map(([name, bytes], i) => {
    const { length } = stored[i];
    const place = [(offset += length) - length, bytes.length, ...(version >= 6 ? [length] : [])];
    return concat(words(8, place), words(1, [1]), counted(name));
  });
  const settings = new Uint8Array(version >= 2 ? 40 : 0);
  const header = concat(words(4, [version, 0, rows.length]), counted('id'), settings);
  return concat(dotnetHost(offset), ...stored, header, ...rows);
}

interface AsarNode {
  files?: Record<string, AsarNode>;
}

/** A null stands for a file that lies beside the archive. */
export function buildAsar(files: Record<string, Uint8Array | null>): Uint8Array {
  const root: AsarNode = {};
  let offset = 0;
  for (const [path, bytes] of Object.entries(files)) {
    const node = path
      .split('/')
      .reduce((folder, name) => ((folder.files ??= {})[name] ??= {}), root);
    Object.assign(
      node,
      bytes ? { size: bytes.length, offset: `${offset}` } : { size: 1, unpacked: true },
    );
    offset += bytes?.length ?? 0;
  }
  const json = ascii(JSON.stringify(root));
  const prefix = words(4, [4, json.length + 8, json.length + 4, json.length]);
  return concat(prefix, json, ...Object.values(files).filter((bytes) => bytes !== null));
}

export function buildMsix(files: Files, application = 'Executable="My App.exe"'): Uint8Array {
  const manifest = `<Package><Identity Name="Example" Version="1.2.0.0" Publisher="CN=Example"/><Applications><Application ${application}/></Applications></Package>`;
  return zipSync({ ...files, 'AppxManifest.xml': ascii(manifest) }, { mtime: new Date(2020, 0) });
}

/** What Inno Setup's own compiler made of scripts/reference/installer-fixtures.ts. */
export function compiledInno(
  name: keyof typeof FIXTURES.installers,
): Parameters<typeof buildInno>[0] {
  const { files, setup } = FIXTURES.installers[name];
  return { compiled: { files: fromBase64(files), setup: fromBase64(setup) } };
}

export const smallProgram = (): Uint8Array => program({ code: KIB });
/** Texts that raise an alarm whatever the models say. */
export const TELLING_TEXTS = [
  'vssadmin delete shadows /all /quiet',
  'Your files have been encrypted',
];
export const tellingProgram = (): Uint8Array =>
  program({ code: KIB, text: ascii(TELLING_TEXTS.join('\0')) });
const someFiles = (): Files => ({ 'tool.exe': smallProgram(), 'notes.txt': ascii('Notes.') });
const app = (): Uint8Array => pythonCode('Hello', 'https://example.invalid/');

export const INSTALLER_FIXTURES: Record<string, () => Uint8Array> = {
  'setup.msi': () =>
    buildMsi({
      files: someFiles(),
      binaries: { Helper: smallProgram() },
      actions: [
        ['Load', 1, 'Helper', 'Start'],
        ['Say', 34, 'TARGETDIR', 'cmd.exe /c echo hello'],
      ],
    }),
  'inno-wrong-checksums.exe': () =>
    buildInno({ files: someFiles(), runs: [['{cmd}', '/c echo hello']], engine: smallProgram() }),
  'inno-solid.exe': () => buildInno({ ...compiledInno('6.4.1'), engine: smallProgram() }),
  'pyinstaller.exe': () =>
    buildPyInstaller({
      scripts: { app: app() },
      modules: { os: app(), 'a.b': app() },
      files: someFiles(),
    }),
  'app.pyc': () => concat(magic('\xa7\r\r\n'), new Uint8Array(12), app()),
  'single-file.exe': () => buildDotnetBundle({ ...someFiles(), 'System.Text.dll': smallProgram() }),
  'app.asar': () => buildAsar({ ...someFiles(), 'node_modules/a/index.js': ascii('let a;') }),
  'app.msix': () => buildMsix({ 'My%20App.exe': smallProgram() }),
};
