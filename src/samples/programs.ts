// The inert programs among the samples, laid out so that their pictures teach something.
import { viewOf } from '../bytes/bytes.ts';
import { byteImageWidth } from '../features/geometry.ts';
import { MANIFEST, VERSION_INFO } from '../formats/pe/resource-format.ts';
import { KIB, MIB } from '../common/sizes.ts';
import { ascii, buildPe, concat, FIRST_SECTION_RVA } from './writer/build-pe.ts';
import { buildResources, buildVersion } from './writer/build-resources.ts';
import { TableBuilder } from './writer/build-tables.ts';
import { addressTable, codeGrain, INERT_NOTICE, lens, noise, prose, traps } from './textures.ts';

const DIRECTORY = { imports: 1, resources: 2 };
const WRITABLE_DATA = 0xc000_0040;
const WRITABLE_CODE = 0xe000_0020;
/** The entry point leads into these, so that nothing else could ever run. */
const TRAP_BYTES = 512;
const PE_POINTER = 0x3c;
const IMAGE_BASE_64 = { offset: 48, usual: 0x1_4000_0000n };

const MANIFEST_TEXT = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
    <requestedExecutionLevel level="asInvoker" uiAccess="false"/>
  </requestedPrivileges></security></trustInfo>
</assembly>`;

// prettier-ignore
const EVERYDAY_IMPORTS = [
  { dll: 'KERNEL32.dll', functions: [
    'CloseHandle', 'CreateFileW', 'ExitProcess', 'FindClose', 'FindFirstFileW', 'FindNextFileW',
    'GetCommandLineW', 'GetLastError', 'GetModuleHandleW', 'GetProcAddress', 'GetProcessHeap',
    'GetStdHandle', 'GetSystemTimeAsFileTime', 'HeapAlloc', 'HeapFree', 'IsDebuggerPresent',
    'LoadLibraryExW', 'MultiByteToWideChar', 'ReadFile', 'WriteConsoleW', 'WriteFile',
  ] },
  { dll: 'VCRUNTIME140.dll', functions: ['__C_specific_handler', 'memcpy', 'memset'] },
  { dll: 'api-ms-win-crt-stdio-l1-1-0.dll', functions: [
    '__acrt_iob_func', '__stdio_common_vfprintf', 'fclose', 'fflush', 'fopen', 'fread', 'fwrite',
  ] },
  { dll: 'ADVAPI32.dll', functions: ['RegCloseKey', 'RegOpenKeyExW', 'RegQueryValueExW'] },
];

function filledTo(size: number, start: Uint8Array): Uint8Array {
  return concat(start, prose(size - start.length));
}

/** Shaped like a small 64-bit command-line tool from a current Microsoft compiler. */
export function ordinaryProgram(company = 'Bytelens'): Uint8Array {
  const size = { code: 44 * KIB, constants: 12 * KIB, data: 32 * KIB, functions: 4 * KIB };
  const constantsRva = FIRST_SECTION_RVA + size.code;
  const resourcesRva = constantsRva + size.constants + size.data + size.functions;
  const tables = new TableBuilder(true, constantsRva);
  const imports = tables.imports(EVERYDAY_IMPORTS);
  const version = buildVersion([1, 0, 0, 0], {
    CompanyName: company,
    FileDescription: 'Bytelens training sample',
    FileVersion: '1.0.0.0',
    ProductName: 'Bytelens',
    Comments: INERT_NOTICE,
  });
  const resources = buildResources(resourcesRva, [
    { type: VERSION_INFO, name: 1, data: version },
    { type: MANIFEST, name: 1, data: ascii(MANIFEST_TEXT) },
  ]);
  const width = byteImageWidth(resourcesRva);
  const grain = codeGrain(size.code);
  const entry = size.code - 4 * KIB;
  grain.set(traps(TRAP_BYTES), entry);

  const bytes = buildPe({
    wide: true,
    sections: [
      { name: '.text', data: grain },
      { name: '.rdata', data: filledTo(size.constants, tables.data) },
      { name: '.data', data: lens(width, size.data / width), characteristics: WRITABLE_DATA },
      { name: '.pdata', data: addressTable(size.functions) },
      { name: '.rsrc', data: resources },
      { name: '.reloc', data: new Uint8Array(TRAP_BYTES) },
    ],
    directories: {
      [DIRECTORY.imports]: imports,
      [DIRECTORY.resources]: [resourcesRva, resources.length],
    },
    fields: { MinorLinkerVersion: 29, AddressOfEntryPoint: FIRST_SECTION_RVA + entry },
  });
  const view = viewOf(bytes);
  view.setBigUint64(
    view.getUint32(PE_POINTER, true) + IMAGE_BASE_64.offset,
    IMAGE_BASE_64.usual,
    true,
  );
  return bytes;
}

/**
 * Shaped like malware behind a crypter: noise for code, megabytes of empty memory to unpack into, a
 * few imports, and an old linker's settings with a fixed load address.
 */
export function packedProgram(): Uint8Array {
  const size = { code: 64 * KIB, room: 4 * MIB, small: 4 * KIB };
  const tables = new TableBuilder(false, FIRST_SECTION_RVA + size.code + size.room);
  const functions = ['LoadLibraryA', 'GetProcAddress', 'VirtualProtect', 'ExitProcess'];
  const imports = tables.imports([{ dll: 'KERNEL32.dll', functions }]);
  const entry = 8 * KIB;
  const packed = noise(size.code);
  packed.set(traps(TRAP_BYTES), entry);
  return buildPe({
    sections: [
      { name: '.text', data: packed, characteristics: WRITABLE_CODE },
      {
        name: '.data',
        data: noise(size.small),
        virtualSize: size.room,
        characteristics: WRITABLE_DATA,
      },
      { name: '.idata', data: tables.data },
      { name: '.note', data: prose(size.small) },
    ],
    directories: { [DIRECTORY.imports]: imports },
    fields: {
      Characteristics: 0x103,
      MajorLinkerVersion: 12,
      SizeOfInitializedData: size.room + 2 * size.small,
      AddressOfEntryPoint: FIRST_SECTION_RVA + entry,
      MajorOperatingSystemVersion: 5,
      MajorSubsystemVersion: 5,
      CheckSum: 0x1_d531,
      Subsystem: 2,
      DllCharacteristics: 0x8100,
    },
  });
}
