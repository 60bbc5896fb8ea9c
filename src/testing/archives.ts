// Small inert archives, disk images and self-extractors.
import { gunzipSync, zipSync } from 'fflate';
import { fromBase64, magic } from '../bytes/bytes.ts';
import { KIB } from '../common/sizes.ts';
import { RAW_DATA } from '../formats/pe/resource-format.ts';
import { ascii, concat, words } from '../samples/writer/build-pe.ts';
import FIXTURES from './archive-fixtures.json' with { type: 'json' };
import { program } from './stubs.ts';

type Files = Record<string, Uint8Array>;

/** One that scripts/reference/archive-fixtures.ts made of `packedFiles`. */
export function archiveFixture(name: keyof typeof FIXTURES): Uint8Array {
  return gunzipSync(fromBase64(FIXTURES[name]));
}

export function packedFiles(): Files {
  return { 'notes.txt': archiveFixture('notes.txt'), 'tool.exe': archiveFixture('tool.exe') };
}

/** With the sizes in each member's own header, and the same bytes on every day. */
export const plainZip = (files: Files): Uint8Array => zipSync(files, { mtime: new Date(2020, 0) });

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function rarBlock(type: number, flags: number, fields: Uint8Array): Uint8Array {
  const header = concat(words(1, [type]), words(2, [flags, 7 + fields.length]), fields);
  return concat(words(2, [crc32(header) & 0xffff]), header);
}

function rarMember(type: number, name: string, bytes: Uint8Array): Uint8Array {
  const [windows, version, stored] = [2, 29, 0x30];
  const fields = concat(
    words(4, [bytes.length, bytes.length]),
    words(1, [windows]),
    words(4, [crc32(bytes), 0]),
    words(1, [version, stored]),
    words(2, [name.length]),
    words(4, [0]),
    ascii(name),
  );
  return concat(rarBlock(type, 0x8000, fields), bytes);
}

/** RAR 4, stored: no free tool packs one. */
export function buildRar(files: Files, { comment = '', isVolume = false } = {}): Uint8Array {
  return concat(
    magic('Rar!\x1a\x07\0'),
    rarBlock(0x73, Number(isVolume), new Uint8Array(6)),
    ...(comment ? [rarMember(0x7a, 'CMT', ascii(comment))] : []),
    ...Object.entries(files).map(([name, bytes]) => rarMember(0x74, name, bytes)),
    rarBlock(0x7b, 0x4000, new Uint8Array()),
  );
}

/** One stored block, and so at most 32 KiB. */
export function buildCabinet(files: Files): Uint8Array {
  const data = concat(...Object.values(files));
  let offset = 0;
  const entries = Object.entries(files).map(([name, { length }]) =>
    concat(
      words(4, [length, (offset += length) - length]),
      words(2, [0, 0x21, 0, 0]),
      ascii(`${name}\0`),
    ),
  );
  const [tableAt, table] = [44, concat(...entries)];
  const dataAt = tableAt + table.length;
  return concat(
    ascii('MSCF'),
    words(4, [0, dataAt + 8 + data.length, 0, tableAt, 0]),
    words(2, [0x103, 1, entries.length, 0, 0, 0]),
    words(4, [dataAt, 1]),
    table,
    words(4, [0]),
    words(2, [data.length, data.length]),
    data,
  );
}

export function nsisInstaller(payload: Uint8Array): Uint8Array {
  const stub = program({
    code: 16 * KIB,
    imports: {
      'KERNEL32.dll': ['SearchPathW', 'SetFileTime'],
      'SHELL32.dll': ['SHFileOperationW'],
      'ole32.dll': ['CoCreateInstance'],
    },
    extraSection: { name: '.ndata', data: new Uint8Array(512) },
  });
  return concat(stub, payload);
}

export function sevenZipExtractor(
  settings: string,
  archive = archiveFixture('solid.7z'),
): Uint8Array {
  const imports = { 'OLEAUT32.dll': ['SysAllocString'] };
  const stub = program({ code: 40 * KIB, imports, text: ascii(';!@Install@!UTF-8!\0RunProgram') });
  return concat(stub, ascii(`;!@Install@!UTF-8!\r\n${settings}\r\n;!@InstallEnd@!`), archive);
}

export function winRarExtractor(archive: Uint8Array): Uint8Array {
  return concat(program({ code: 48 * KIB, text: ascii('GETPASSWORD1\0LICENSEDLG') }), archive);
}

export function cabinetExtractor(): Uint8Array {
  const resource = { type: RAW_DATA, name: 'CABINET', data: archiveFixture('files.cab') };
  return program({ code: 16 * KIB, text: ascii('wextract_cleanup\0RUNPROGRAM'), resource });
}

export function squirrelInstaller(): Uint8Array {
  const resource = {
    type: 'DATA',
    name: 131,
    data: plainZip({ 'Update.exe': archiveFixture('tool.exe') }),
  };
  return program({ code: 64 * KIB, text: ascii('SquirrelTemp\0SquirrelSetup.log'), resource });
}

export function wixBundle(morePayloads = ''): Uint8Array {
  const manifest = `<BurnManifest><Payload Id="p" FilePath="redist\\tool.exe" SourcePath="a0" Packaging="embedded"/>${morePayloads}<Chain><ExePackage InstallArguments="/quiet"><PayloadRef Id="p"/></ExePackage></Chain></BurnManifest>`;
  const cabinets = [
    buildCabinet({ 0: ascii(manifest) }),
    buildCabinet({ a0: archiveFixture('tool.exe') }),
  ];
  const stubOf = (size: number): Uint8Array => {
    const sizes = cabinets.map(({ length }) => length);
    const data = words(4, [0xf14300, 2, 0, 0, 0, 0, size, 0, 0, 0, 1, sizes.length, ...sizes]);
    return program({
      code: 128 * KIB,
      text: ascii('WixBundleName'),
      extraSection: { name: '.wixburn', data },
    });
  };
  return concat(stubOf(stubOf(0).length), ...cabinets);
}

/** One for each parser, for the fuzzer and the privacy test. */
export const ARCHIVE_FIXTURES: Record<string, () => Uint8Array> = {
  'files.zip': () => plainZip(packedFiles()),
  'files.7z': () => archiveFixture('solid.7z'),
  'files.rar': () => buildRar(packedFiles()),
  'files.cab': () => archiveFixture('files.cab'),
  'files.tgz': () => archiveFixture('files.tgz'),
  'files.iso': () => archiveFixture('files.iso'),
  'files.img': () => archiveFixture('fat.img'),
  'nsis-setup.exe': () => nsisInstaller(archiveFixture('stored.nsis')),
  '7z-setup.exe': () => sevenZipExtractor('RunProgram="tool.exe"'),
  'wix-setup.exe': () => wixBundle(),
};
