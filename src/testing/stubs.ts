// Inert look-alikes of stubs and their payloads, for tests.
import { memorySource } from '../bytes/byte-source.ts';
import { magic } from '../bytes/bytes.ts';
import { KIB } from '../common/sizes.ts';
import { BUNDLE_MARKER } from '../formats/pe/stubs/bundle-marker.ts';
import { parseLayout } from '../formats/pe/parse.ts';
import type { Scope } from '../formats/pe/stubs/scope.ts';
import { ascii, buildPe, concat, words, type PeSpec } from '../samples/writer/build-pe.ts';
import { TableBuilder } from '../samples/writer/build-tables.ts';
import { examineScope } from '../formats/pe/stubs/scope.ts';

const PAGE = 0x1000;
const SUBDIRECTORY = 0x8000_0000;
/** Where `buildPe` puts a PE32 file's certificate directory. */
const CERTIFICATE_DIRECTORY = 0x80 + 24 + 96 + 4 * 8;

export interface ProgramSpec {
  /** Bytes of code. */
  code: number;
  imports?: Record<string, string[]>;
  exports?: string[];
  /** Stored among its constants. */
  text?: Uint8Array;
  resource?: { type: number | string; name: number | string; data: Uint8Array };
  extraSection?: { name: string; data: Uint8Array };
  fields?: PeSpec['fields'];
}

export async function scopeOf(...parts: Uint8Array[]): Promise<Scope> {
  const source = memorySource(concat(...parts));
  const layout = await parseLayout(source);
  if (!layout) throw new Error('The test file is not a PE file.');
  return examineScope(source, layout);
}

export function utf16(text: string): Uint8Array {
  return words(2, [...magic(text)]);
}

/** Three directories of one entry each, the leaf, two slots for names, and the data. */
function resourceTree(rva: number, resource: NonNullable<ProgramSpec['resource']>): Uint8Array {
  const [directoryBytes, leafAt, namesAt, nameBytes, dataAt] = [24, 72, 88, 32, 152];
  const tree = new Uint8Array(dataAt);
  [resource.type, resource.name, 0].forEach((key, level) => {
    const named = typeof key === 'string';
    const nameAt = namesAt + level * nameBytes;
    if (named) tree.set(concat(words(2, [key.length]), utf16(key)), nameAt);
    const next = level < 2 ? SUBDIRECTORY + (level + 1) * directoryBytes : leafAt;
    const entry = words(4, [named ? SUBDIRECTORY + nameAt : key, next]);
    tree.set(concat(words(2, named ? [1, 0] : [0, 1]), entry), level * directoryBytes + 12);
  });
  tree.set(words(4, [rva + dataAt, resource.data.length]), leafAt);
  return concat(tree, resource.data);
}

export function program(spec: ProgramSpec): Uint8Array {
  const after = (rva: number, size: number): number => rva + Math.ceil(size / PAGE) * PAGE;
  const tablesRva = after(PAGE, spec.code);
  const tables = new TableBuilder(false, tablesRva);
  const libraries = Object.entries(spec.imports ?? { 'kernel32.dll': ['ExitProcess'] });
  const directories: PeSpec['directories'] = {
    1: tables.imports(libraries.map(([dll, functions]) => ({ dll, functions }))),
  };
  if (spec.exports) directories[0] = tables.exports(spec.exports.toSorted());
  if (spec.text) tables.add(spec.text);
  const sections = [
    { name: '.text', data: new Uint8Array(spec.code).fill(0xcc) },
    { name: '.rdata', data: tables.data },
  ];
  if (spec.resource) {
    const rva = after(tablesRva, sections[1].data.length);
    sections.push({ name: '.rsrc', data: resourceTree(rva, spec.resource) });
    directories[2] = [rva, sections[2].data.length];
  }
  if (spec.extraSection) sections.push(spec.extraSection);
  return buildPe({ sections, directories, fields: spec.fields });
}

/** Adds a certificate table, whose signature says that it takes up `signatureBytes` of it. */
export function withCertificates(
  file: Uint8Array,
  tableBytes: number,
  signatureBytes = tableBytes - 16,
): Uint8Array {
  const padding = new Uint8Array((8 - (file.length % 8)) % 8);
  const table = new Uint8Array(tableBytes);
  const sequence = concat(magic('\x30\x83'), words(3, [signatureBytes]).reverse());
  table.set(concat(words(4, [tableBytes]), words(2, [0x200, 2]), sequence));
  const signed = concat(file, padding, table);
  signed.set(words(4, [file.length + padding.length, tableBytes]), CERTIFICATE_DIRECTORY);
  return signed;
}

export function nsisPayload(body: Uint8Array, claimed = 28 + body.length): Uint8Array {
  const signature = concat(words(4, [0, 0xdeadbeef]), ascii('NullsoftInst'));
  return concat(signature, words(4, [1000, claimed]), body);
}

export function sevenZipPayload(body: Uint8Array, claimed = body.length): Uint8Array {
  const start = magic("7z\xbc\xaf'\x1c\0\x04\0\0\0\0");
  return concat(start, words(8, [claimed - 100, 100]), words(4, [0]), body);
}

export function pyInstallerPayload(body: Uint8Array, claimed = body.length): Uint8Array {
  const fields = [claimed + 88, claimed - 100, 100, 311].map((n) => words(4, [n]).reverse());
  return concat(body, magic('MEI\x0c\x0b\x0a\x0b\x0e'), ...fields, new Uint8Array(64));
}

export function zipPayload(body: Uint8Array, claimed = body.length): Uint8Array {
  const counts = words(2, [0, 0, 1, 1]);
  return concat(body, magic('PK\x05\x06'), counts, words(4, [100, claimed - 100]), words(2, [0]));
}

export const NSIS: ProgramSpec = {
  code: 26 * KIB,
  imports: {
    'KERNEL32.dll': ['SearchPathW', 'SetFileTime'],
    'SHELL32.dll': ['SHFileOperationW'],
    'ole32.dll': ['CoCreateInstance'],
  },
  extraSection: { name: '.ndata', data: new Uint8Array(512) },
};

export const PYINSTALLER: ProgramSpec = {
  code: 24 * KIB,
  imports: { 'KERNEL32.dll': ['SetDllDirectoryW', 'CreateProcessW'] },
  text: ascii('_MEIPASS\0PyMarshal_ReadObjectFromString'),
};

/** `table` is its offset table from the version on. */
export function innoLoader(table: Uint8Array): Uint8Array {
  return program({
    code: 28 * KIB,
    imports: { 'user32.dll': ['ExitWindowsEx'], 'kernel32.dll': ['CreateProcessW'] },
    text: utf16('InnoSetupLdrWindow\0/SL5='),
    resource: {
      type: 10,
      name: 11111,
      data: concat(magic('rDlPtS\xcd\xe6\xd7\x7b\x0b\x2a'), table),
    },
  });
}

export function dotnetHost(manifestOffset: number): Uint8Array {
  return program({
    code: 32 * KIB,
    imports: { 'kernel32.dll': ['LoadLibraryExW', 'GetFullPathNameW'] },
    text: utf16('hostfxr.dll\0hostfxr_main'),
    extraSection: { name: '.data', data: concat(words(8, [manifestOffset]), BUNDLE_MARKER) },
  });
}
