// Inert programs that between them reach every group of whole-file features, and pefile's warnings.
import { unzlibSync } from 'fflate';
import signed from '../authenticode/signed.reference.json' with { type: 'json' };
import { fromBase64 } from '../bytes/bytes.ts';
import { PATTERN_NAMES } from '../features/whole-file/string-patterns.ts';
import { packedProgram } from '../samples/programs.ts';
import {
  ascii,
  buildPe,
  concat,
  FIRST_SECTION_RVA,
  words,
  type PeSpec,
} from '../samples/writer/build-pe.ts';
import {
  buildResources,
  buildVersion,
  resourceDirectory,
} from '../samples/writer/build-resources.ts';
import { TableBuilder, type ImportSpec } from '../samples/writer/build-tables.ts';
import { sampleBytes } from './sample-bytes.ts';

type Directories = NonNullable<PeSpec['directories']>;

const RESOURCES_RVA = 0x2000;
const NOWHERE = 0x7000_0000;
const SECTION_TABLE = 0x178;
const TEXT = [
  ...PATTERN_NAMES.map((name) => `the ${name}, ${name.toUpperCase()} ${name}`),
  ...['see https://a.invalid/', 'xhttp://a.invalid', 'ftp://', 'GET / HTTP/1.1', 'post /a'],
  ...['192.0.2.1', '192.0.2.256', 'v1.2.3.4', '2001:db8::1', 'std::vector', '00:00:5e:00:53:01'],
  ...[
    `1${'a'.repeat(25)}`,
    `3${'a'.repeat(24)}`,
    'C:/Windows',
    'HKCU\\Run',
    'HKLM\\Run',
    'onClick',
  ],
  ...['!This program ', 'User-Agent', 'click here', 'four'],
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/',
].join('\0');
const LIBRARIES: ImportSpec[] = [
  { dll: 'KERNEL32.dll', functions: ['Sleep'] },
  { dll: 'KERNEL32.dll', functions: ['ExitProcess', 'not a name'] },
  { dll: 'ws2_32.dll', functions: ['connect', 115, 9999] },
  { dll: 'Other.dll', functions: [7] },
];

function withTables(fill: (tables: TableBuilder) => Directories, spec: PeSpec = {}): Uint8Array {
  const tables = new TableBuilder(spec.wide);
  tables.add(new Uint8Array(16));
  const directories = fill(tables);
  return buildPe({
    ...spec,
    directories,
    sections: [{ name: '.text', data: tables.data }, ...(spec.sections ?? [])],
  });
}

function directoryOf(tables: TableBuilder, bytes: Uint8Array): [number, number] {
  return [tables.add(bytes), bytes.length];
}

function patched(bytes: Uint8Array, offset: number, values: number[]): Uint8Array {
  bytes.set(words(4, values), offset);
  return bytes;
}

function withEverything(wide: boolean): Uint8Array {
  const version = buildVersion([1, 0, 0, 0], { ProductName: 'a' });
  const resources = buildResources(RESOURCES_RVA, [{ type: 16, name: 1, data: version }]);
  const fill = (tables: TableBuilder): Directories => {
    const dynamic = concat(words(4, [1, 20]), words(wide ? 8 : 4, [3]), words(4, [8, 0x1000, 8]));
    const config = patched(new Uint8Array(400), wide ? 224 : 136, [
      tables.add(dynamic) - FIRST_SECTION_RVA,
      1,
    ]);
    return {
      0: tables.exports(['Run', 'Stop'], { unnamed: 1 }),
      1: tables.imports(LIBRARIES),
      2: [RESOURCES_RVA, resources.length],
      5: directoryOf(tables, words(4, [0x1000, 12, 0x3004_3000])),
      10: directoryOf(tables, config),
      13: tables.delayImports(LIBRARIES, { virtualAddresses: !wide }),
      15: [1, 1],
    };
  };
  const sections = [
    { name: '.rsrc', data: resources },
    { name: 'TEXT', data: ascii(TEXT), characteristics: 0xc050_0040 },
    { name: '', data: new Uint8Array(), virtualSize: 100 },
  ];
  return withTables(fill, { wide, sections, trailer: sampleBytes(9001) });
}

/** With the PE header moved back, to make room where pefile looks. */
function withRich(opening: number): Uint8Array {
  const key = 0x1234_5678;
  const masked = [opening, 0, 0, 0, 0x0104_6030, 3, 0x0001_0000, 90].map((word) => word ^ key);
  const rich = concat(words(4, masked), ascii('Rich'), words(4, [key]));
  const bytes = buildPe().copyWithin(0x80 + rich.length, 0x80, 0x200);
  bytes.set(rich, 0x80);
  return patched(bytes, 0x3c, [0x80 + rich.length]);
}

function withUnwind(...infos: number[][]): Uint8Array {
  const fill = (tables: TableBuilder): Directories => {
    const rvas = infos.map((info) => tables.add(words(4, info)));
    return {
      3: directoryOf(
        tables,
        words(
          4,
          [...rvas, ...rvas].flatMap((rva, i) => [0x1000 + i, 0x1100, rva]),
        ),
      ),
    };
  };
  return withTables(fill, { wide: true });
}

const withResources = (data: Uint8Array): Uint8Array =>
  withTables((tables) => ({ 2: directoryOf(tables, data) }));
const withRelocations = (...block: number[]): Uint8Array =>
  withTables((tables) => ({ 5: directoryOf(tables, words(4, block)) }));
const withImports = (libraries: ImportSpec[]): Uint8Array =>
  withTables((tables) => ({ 1: tables.imports(libraries), 13: tables.delayImports(libraries) }));
const signedAs = (name: keyof typeof signed.files): Uint8Array =>
  unzlibSync(fromBase64(signed.files[name].deflated));

/** Of these the reference keeps every feature; of the rest, only those of the structure. */
export const FULLY_CHECKED = ['everything, 32-bit', 'smaller than a window'];

export const WHOLE_FILE_PROGRAMS: Record<string, () => Uint8Array> = {
  'everything, 32-bit': () => withEverything(false),
  'everything, 64-bit': () => withEverything(true),
  'smaller than a window': () => buildPe(),
  packed: packedProgram,
  'Rich header': () => withRich(0x536e_6144),
  'malformed Rich header': () => withRich(0),
  'cut in a section': () => withEverything(false).subarray(0, 0x500),
  'cut before its sections': () => buildPe().subarray(0, SECTION_TABLE),
  'absurd section': () => patched(buildPe(), SECTION_TABLE + 8, [NOWHERE, NOWHERE, 512, 1025]),
  'odd headers': () =>
    buildPe({
      fields: {
        NumberOfSections: 2,
        AddressOfEntryPoint: 2,
        FileAlignment: 0x300,
        SectionAlignment: 0x200,
        Machine: 0x284,
        Subsystem: 99,
      },
    }),
  'directories that lead nowhere': () =>
    buildPe({
      wide: true,
      directories: Object.fromEntries(
        [0, 1, 2, 3, 4, 5, 6, 9, 11, 13].map((index) => [index, [NOWHERE, 56]]),
      ),
    }),
  "a packer's imports": () =>
    withImports([{ dll: 'kernel32.dll', functions: ['LoadLibraryA', 'GetProcAddress'] }]),
  'stale lookup table': () =>
    withImports([{ dll: 'a?.dll', functions: ['A'], lookupTable: NOWHERE }]),
  'empty import tables': () => withImports(new Array(8).fill({ dll: 'a.dll', functions: [] })),
  'too many imports': () =>
    withImports(
      ['a', 'b', 'c'].map((dll) => ({
        dll,
        functions: Array.from({ length: 2100 }, (_, i) => i + 1),
      })),
    ),
  'invalid export name': () => withTables((tables) => ({ 0: tables.exports(['A', 'a b', 'C']) })),
  'exports in the headers': () =>
    patched(buildPe({ directories: { 0: [0x3c0, 40] } }), 0x3d4, [200, 0, 0x3f0]),
  'repeated exports': () => withTables((tables) => ({ 0: tables.exports([], { unnamed: 130 }) })),
  'too many resources': () => withResources(resourceDirectory(new Array(4097).fill([3, 0]))),
  'resources that lead nowhere': () => withResources(resourceDirectory([[3, NOWHERE]])),
  'invalid version': () =>
    withResources(
      buildResources(FIRST_SECTION_RVA + 16, [{ type: 16, name: 1, data: sampleBytes(99) }]),
    ),
  'repeated relocation': () => withRelocations(0x1000, 12, 0x3000_3000),
  'relocation outside': () => withRelocations(NOWHERE, 8),
  'huge relocation block': () => withRelocations(0x1000, NOWHERE),
  'chained unwind data': () => withUnwind([0x21, 0x1000], [0x21, 0x9999]),
  'unwind data of version 3': () => withUnwind([0x02_0001, 0x0100], [3]),
  'unknown unwind code': () => withUnwind([0x01_0001, 0x0700]),
  'signed and time-stamped': () => signedAs('trusted'),
  'signed twice': () => signedAs('twoSignatures'),
  'counter-signed': () => signedAs('counterSigned'),
  'self-signed': () => signedAs('selfSigned'),
  'damaged signature': () => patched(signedAs('trusted'), buildPe().length + 12, [0]),
};
