// The stock stubs that start a language's runtime.
import { RAW_DATA } from '../resource-format.ts';
import type { HostShape } from './host.ts';
import { linkedNuitkaPayload, NUITKA_DATA_BYTES, NUITKA_MARK } from './nuitka.ts';
import {
  anyOf,
  appendedAfter,
  nothingAppended,
  pyInstallerArchive,
  resourceStarting,
  zipArchive,
  zlibStream,
} from './payloads.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import type { StubKind } from './stub-kind.ts';

const AUTOIT_SCRIPT = '\xa3\x48\x4b\xbe\x98\x6c\x4a\xa9';
const NUITKA_RESOURCE_ID = 27;

/** Windows itself and its C runtime; older PyInstaller releases take byte swapping from Winsock. */
const SYSTEM_LIBRARIES =
  /^(advapi32|api-ms-win-.*|comctl32|gdi32|kernel32|msvcrt|shell32|shlwapi|user32|ws2_32)\.dll$/i;

/** A language's engine: megabytes of code, and the interface that it offers to add-ons. */
function engine(leastCode: number, ...exports: string[]): HostShape {
  return { code: [leastCode, Infinity], data: Infinity, exports };
}

/** A program that only hands over to a runtime's library. */
function launcher(mostCode: number, ...imports: RegExp[]): HostShape {
  return { code: [KIB, mostCode], data: 128 * KIB, imports };
}

function scriptInterpreter(...marks: string[]): HostShape {
  const imports = [/^wsock32\.dll!/, /^winmm\.dll!/, /!RegisterHotKey$/, /!keybd_event$/];
  return { code: [384 * KIB, 1.5 * MIB], data: 512 * KIB, imports, marks };
}

/** Programs that start or contain a language's runtime, and leave the rest to the code they load. */
export const RUNTIMES: StubKind[] = [
  {
    id: 'pyinstaller',
    hosts: [
      {
        code: [24 * KIB, 384 * KIB],
        data: 192 * KIB,
        imports: [/!SetDllDirectory/, /!CreateProcess/],
        onlyLibraries: SYSTEM_LIBRARIES,
        marks: ['_MEIPASS', 'PyMarshal_ReadObjectFromString'],
      },
    ],
    payload: anyOf(nothingAppended, pyInstallerArchive, zlibStream),
  },
  {
    id: 'nuitka',
    hosts: [
      { code: [32 * KIB, 384 * KIB], data: NUITKA_DATA_BYTES, marks: [NUITKA_MARK] },
      // From Nuitka 4 on, the payload is part of the data.
      {
        code: [32 * KIB, 384 * KIB],
        data: Infinity,
        imports: [/!CreateProcess/, /!SetConsoleCtrlHandler$/],
        onlyLibraries: SYSTEM_LIBRARIES,
      },
    ],
    payload: anyOf(
      resourceStarting(RAW_DATA, NUITKA_RESOURCE_ID, 'KA'),
      appendedAfter('KAY'),
      linkedNuitkaPayload,
    ),
  },
  {
    id: 'python-script-launcher',
    hosts: [
      {
        code: [32 * KIB, 128 * KIB],
        data: 96 * KIB,
        imports: [/!CreateProcess/],
        onlyLibraries: SYSTEM_LIBRARIES,
        marks: ['Failed to find shebang', 'Unable to create process using'],
      },
    ],
    payload: anyOf(nothingAppended, zipArchive),
  },
  {
    id: 'python-launcher',
    hosts: [
      // python.exe, a virtual environment's, setuptools, cx_Freeze and py2exe, in turn.
      launcher(16 * KIB, /^python\d+t?\.dll!Py_Main$/),
      { ...launcher(192 * KIB, /!CreateProcess/), marks: ['pyvenv.cfg', '__PYVENV_LAUNCHER__'] },
      { ...launcher(96 * KIB, /!CreateProcess/), marks: ['#!python.exe', '-script.py'] },
      { ...launcher(32 * KIB, /^python\d+t?\.dll!/), data: 2 * MIB, marks: ['__startup__'] },
      { ...launcher(64 * KIB), exports: ['PyArg_ParseTuple'], marks: ['PYTHONSCRIPT'] },
    ],
  },
  {
    id: 'par',
    hosts: [{ code: [8 * KIB, 64 * KIB], data: 2.5 * MIB, marks: ['PAR_TEMP', 'PAR_PROGNAME'] }],
    payload: appendedAfter('FILE\0\0\0'),
  },
  {
    id: 'autoit',
    hosts: [scriptInterpreter('AutoIt v3', '/AutoIt3ExecuteScript')],
    payload: anyOf(nothingAppended, appendedAfter(AUTOIT_SCRIPT)),
  },
  {
    id: 'autohotkey',
    hosts: [scriptInterpreter('AutoHotkeyGUI')],
  },
  {
    id: 'dotnet-host',
    hosts: [
      {
        code: [32 * KIB, 256 * KIB],
        data: 128 * KIB,
        imports: [/!LoadLibraryEx/, /!GetFullPathName/],
        onlyLibraries: SYSTEM_LIBRARIES,
        marks: ['hostfxr.dll', 'hostfxr_main'],
      },
      engine(3 * MIB, 'DotNetRuntimeInfo', 'g_CLREngineMetrics'),
    ],
  },
  {
    id: 'javascript-runtime',
    hosts: [
      engine(6 * MIB, 'napi_create_function'),
      engine(3 * MIB, 'node_module_register'),
      { ...launcher(4 * MIB, /^nw_elf\.dll!/), data: 2 * MIB },
    ],
  },
  {
    id: 'dart-host',
    hosts: [
      engine(2 * MIB, 'Dart_Initialize', 'Dart_Invoke'),
      launcher(256 * KIB, /^flutter_windows\.dll!FlutterDesktopEngineCreate$/),
    ],
  },
  {
    id: 'squirrel-launcher',
    hosts: [
      {
        ...launcher(192 * KIB, /!AllowSetForegroundWindow$/),
        marks: ['\\app-*', 'StubExecutable.pdb'],
      },
    ],
    payload: nothingAppended,
  },
  {
    id: 'java-launcher',
    hosts: [
      launcher(16 * KIB, /^jli\.dll!JLI_Launch$/),
      { ...launcher(256 * KIB), exports: ['JLI_Launch'] },
      { ...launcher(64 * KIB, /!CreateProcess/), marks: ['--l4j-debug', 'JavaSoft'] },
    ],
  },
];
