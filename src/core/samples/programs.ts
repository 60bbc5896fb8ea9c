import { byteImageWidth } from '../features/geometry.ts';
import { viewOf } from '../pe/reader.ts';
import { VERSION_INFO } from '../scope/look-up.ts';
import { KIB } from '../scope/sizes.ts';
import { MANIFEST } from '../evidence/resources.ts';
import { ascii, buildPe, concat, FIRST_SECTION_RVA } from '../testing/build-pe.ts';
import { buildResources, buildVersion } from '../testing/build-resources.ts';
import { TableBuilder } from '../testing/build-tables.ts';
import { addressTable, codeGrain, INERT_NOTICE, lens, noise, prose, traps } from './textures.ts';

const DIRECTORY = { imports: 1, resources: 2 };
const WRITABLE_DATA = 0xc000_0040;
const UNPACKING_ROOM = 0xe000_0080;
const WRITABLE_CODE = 0xe000_0040;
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
  { dll: 'ADVAPI32.dll', functions: ['RegCloseKey', 'RegOpenKeyExW', 'RegQueryValueExW'] },
];

function filledTo(size: number, start: Uint8Array): Uint8Array {
  return concat(start, prose(size - start.length));
}

/** Shaped like a small 64-bit command-line tool from a current Microsoft compiler. */
export function ordinaryProgram(): Uint8Array {
  const size = { code: 44 * KIB, constants: 12 * KIB, data: 32 * KIB, functions: 4 * KIB };
  const constantsRva = FIRST_SECTION_RVA + size.code;
  const resourcesRva = constantsRva + size.constants + size.data + size.functions;
  const tables = new TableBuilder(true, constantsRva);
  const imports = tables.imports(EVERYDAY_IMPORTS);
  const version = buildVersion([1, 0, 0, 0], {
    CompanyName: 'Bytelens',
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

/** Shaped like packed 32-bit malware of about 2010: an empty section, noise and a few imports. */
export function packedProgram(): Uint8Array {
  const size = { room: 256 * KIB, packed: 80 * KIB };
  const packedRva = FIRST_SECTION_RVA + size.room;
  const tables = new TableBuilder(false, packedRva + size.packed);
  const functions = ['LoadLibraryA', 'GetProcAddress', 'VirtualProtect', 'ExitProcess'];
  const imports = tables.imports([{ dll: 'KERNEL32.dll', functions }]);
  const packed = concat(noise(size.packed - TRAP_BYTES), traps(TRAP_BYTES));
  return buildPe({
    sections: [
      {
        name: '.room',
        data: new Uint8Array(),
        virtualSize: size.room,
        characteristics: UNPACKING_ROOM,
      },
      { name: '.packed', data: packed, characteristics: WRITABLE_CODE },
      { name: '.idata', data: filledTo(TRAP_BYTES, tables.data), characteristics: WRITABLE_DATA },
    ],
    directories: { [DIRECTORY.imports]: imports },
    fields: {
      Characteristics: 0x10f,
      MajorLinkerVersion: 2,
      MinorLinkerVersion: 50,
      SizeOfCode: size.packed,
      SizeOfInitializedData: 4 * KIB,
      SizeOfUninitializedData: size.room,
      AddressOfEntryPoint: packedRva + size.packed - TRAP_BYTES,
      BaseOfCode: packedRva,
      MajorOperatingSystemVersion: 4,
      MajorSubsystemVersion: 4,
      Subsystem: 2,
      DllCharacteristics: 0,
    },
  });
}
