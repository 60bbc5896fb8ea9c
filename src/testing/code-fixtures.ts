// Inert .NET, Go and Rust programs: they have their compilers' tables, and no code.
import { deflateSync } from 'fflate';
import { magic } from '../bytes/bytes.ts';
import { ascii, buildPe, concat, FIRST_SECTION_RVA, words } from '../samples/writer/build-pe.ts';

const CLR_DIRECTORY = 14;
const CLR_HEADER_BYTES = 72;
const WRITABLE_DATA = 0xc000_0040;

export interface DotnetSpec {
  types?: string[];
  /** Such as `System.IO.File::Delete`. */
  members?: string[];
  /** Such as `user32.dll!MessageBoxW`. */
  pinvokes?: string[];
  userStrings?: string[];
  resources?: Record<string, Uint8Array>;
}

const padded = (bytes: Uint8Array, unit = 4): Uint8Array =>
  concat(bytes, new Uint8Array(-bytes.length & (unit - 1)));
const counted = (bytes: Uint8Array): Uint8Array => concat(words(1, [bytes.length]), bytes);
const utf16 = (text: string): Uint8Array => words(2, [...magic(text)]);
const sized = (bytes: Uint8Array): Uint8Array => concat(words(4, [bytes.length]), bytes);

/** A `.resources` file that holds one byte array. */
export function buildResourceBundle(name: string, bytes: Uint8Array): Uint8Array {
  const header = concat(padded(words(4, [0xbeef_cace, 1, 0, 2, 1, 0]), 8), words(4, [0, 0]));
  const names = concat(counted(utf16(name)), words(4, [0]));
  const valuesAt = header.length + 4 + names.length;
  return concat(header, words(4, [valuesAt]), names, words(1, [0x20]), sized(bytes));
}

function buildMetadata(spec: DotnetSpec): Uint8Array {
  const {
    types = ['Program'],
    members = [],
    pinvokes = [],
    userStrings = [],
    resources = {},
  } = spec;
  let strings = '\0';
  const index = (text: string): number => (strings += `${text}\0`).length - text.length - 1;
  const split = members.map((member) => /^(.*)\.([^.]+)::(.*)$/.exec(member)!);
  let resourceAt = 0;
  // Each row in 16-bit words, by the table's number.
  const tables: Record<number, number[][]> = {
    0: [[0, index('Demo.exe'), 1, 0, 0]],
    1: split.map(([, namespace, type]) => [6, index(type), index(namespace)]),
    2: types.map((type) => [0, 0, index(type), 0, 0, 1, 1]),
    10: split.map(([, , , name], i) => [((i + 1) << 3) | 1, index(name), 0]),
    26: pinvokes.map((call) => [index(call.split('!')[0])]),
    28: pinvokes.map((call, i) => [0, 1, index(call.split('!')[1]), i + 1]),
    32: [[0, 0, 1, 2, 3, 4, 0, 0, 0, index('Demo'), 0]],
    35: [[4, 0, 0, 0, 0, 0, 1, index('mscorlib'), 0, 0]],
    40: Object.entries(resources).map(([name, { length }]) => {
      const at = (resourceAt += 4 + length) - 4 - length;
      return [at & 0xffff, at >>> 16, 1, 0, index(name), 0];
    }),
  };
  const present = Object.keys(tables).reduce((mask, table) => mask | (1n << BigInt(table)), 0n);
  const streams = Object.entries({
    '#~': concat(
      words(8, [0x0100_0002_0000_0000n, present, 0]),
      words(
        4,
        Object.values(tables).map(({ length }) => length),
      ),
      words(2, Object.values(tables).flat(2)),
    ),
    '#Strings': ascii(strings),
    '#US': concat(
      ascii('\0'),
      ...userStrings.map((text) => counted(concat(utf16(text), ascii('\0')))),
    ),
    '#GUID': Uint8Array.from({ length: 16 }, (_, i) => i),
    // The key that the standard gives to the runtime's own libraries.
    '#Blob': concat(ascii('\0'), counted(words(8, [0, 4]))),
  }).map(([name, bytes]) => [padded(ascii(`${name}\0`)), padded(bytes)]);
  const root = concat(ascii('BSJB'), words(4, [0x1_0001, 0]), sized(padded(ascii('v4.0.30319'))));
  let at = streams.reduce((sum, [name]) => sum + 8 + name.length, root.length + 4);
  const headers = streams.map(([name, { length }]) =>
    concat(words(4, [(at += length) - length, length]), name),
  );
  return concat(
    root,
    words(2, [0, streams.length]),
    ...headers,
    ...streams.map(([, data]) => data),
  );
}

export function buildDotnet(spec: DotnetSpec = {}): Uint8Array {
  const metadata = buildMetadata(spec);
  const resources = concat(...Object.values(spec.resources ?? {}).map(sized));
  const at = FIRST_SECTION_RVA + CLR_HEADER_BYTES;
  const fields = [CLR_HEADER_BYTES, 0x5_0002, at, metadata.length, 1, 0, at + metadata.length];
  const header = words(4, [...fields, resources.length, ...new Array<number>(10).fill(0)]);
  return buildPe({
    sections: [{ name: '.text', data: concat(header, metadata, resources) }],
    directories: { [CLR_DIRECTORY]: [FIRST_SECTION_RVA, CLR_HEADER_BYTES] },
  });
}

/** As Go 1.20 and later lay it out. `modules` is the text that `go version -m` prints. */
export function buildGo(functions: string[], modules = 'path\tdemo.invalid/tool\n'): Uint8Array {
  const names = ascii(['runtime.goexit', ...functions, ''].join('\0'));
  const table = concat(
    words(4, [0xffff_fff1, 0x0801_0000]),
    words(8, [functions.length + 1, 0, 0, 72, 72 + names.length, 0, 0, 0]),
    names,
  );
  const text = concat(new Uint8Array(16), ascii(modules), new Uint8Array(16));
  const length = words(1, [0x80 | (text.length & 0x7f), text.length >> 7]);
  const header = padded(magic('\xff Go buildinf:\x08\x02'), 32);
  const data = concat(header, counted(ascii('go1.22.3')), length, text);
  return buildPe({
    wide: true,
    sections: [
      { name: '.text', data: new Uint8Array(16).fill(0xcc) },
      { name: '.rdata', data: table },
      { name: '.data', data, characteristics: WRITABLE_DATA },
    ],
  });
}

/** A native program with nothing but these texts. */
export function buildWithTexts(...texts: (string | Uint8Array)[]): Uint8Array {
  const parts = texts.map((text) => (typeof text === 'string' ? ascii(text) : text));
  return buildPe({
    sections: [
      { name: '.text', data: new Uint8Array(16).fill(0xcc) },
      { name: '.rdata', data: concat(...parts.flatMap((part) => [part, new Uint8Array(4)])) },
    ],
  });
}

export const CODE_FIXTURES: Record<string, () => Uint8Array> = {
  'dotnet.exe': () =>
    buildDotnet({
      members: ['System.Console::WriteLine', 'System.IO.File::Delete'],
      pinvokes: ['user32.dll!MessageBoxW'],
      userStrings: ['https://updates.invalid/demo'],
      resources: {
        'Demo.resources': buildResourceBundle('helper', buildPe()),
        'costura.library.dll.compressed': deflateSync(buildPe()),
      },
    }),
  'go.exe': () => buildGo(['main.main', 'os/exec.(*Cmd).Start', 'syscall.CreateProcess']),
  'rust.exe': () =>
    buildWithTexts(
      `/rustc/${'ab'.repeat(20)}\\library\\core\\src\\fmt.rs`,
      'registry\\src\\index.crates.io-6f17d22bba15001f\\ureq-2.9.1\\src\\lib.rs',
    ),
};
