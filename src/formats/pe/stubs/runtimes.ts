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
import { CHECK_ITS_ORIGIN, type StubKind } from './stub-kind.ts';

const AUTOIT_SCRIPT = '\xa3\x48\x4b\xbe\x98\x6c\x4a\xa9';
const NUITKA_RESOURCE_ID = 27;

/** Windows itself and its C runtime; older PyInstaller releases take byte swapping from Winsock. */
const SYSTEM_LIBRARIES =
  /^(advapi32|api-ms-win-.*|comctl32|gdi32|kernel32|msvcrt|shell32|shlwapi|user32|ws2_32)\.dll$/i;

function decidedBy(code: string): string {
  return `What it does is decided by ${code}, which Bytelens does not judge. ${CHECK_ITS_ORIGIN}`;
}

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
    name: 'a Python program bundled by PyInstaller',
    advice: decidedBy('the Python code inside it'),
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
    name: 'a Python program bundled by Nuitka',
    advice: decidedBy('the compiled Python code inside it'),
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
    name: 'a Python script launcher',
    advice: decidedBy('the Python script that it starts'),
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
    name: 'a Python launcher',
    advice: decidedBy('the Python code that it starts'),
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
    name: 'a Perl program bundled by PAR',
    advice: decidedBy('the Perl code inside it'),
    hosts: [{ code: [8 * KIB, 64 * KIB], data: 2.5 * MIB, marks: ['PAR_TEMP', 'PAR_PROGNAME'] }],
    payload: appendedAfter('FILE\0\0\0'),
  },
  {
    name: 'an AutoIt script',
    advice: decidedBy('the script inside it'),
    hosts: [scriptInterpreter('AutoIt v3', '/AutoIt3ExecuteScript')],
    payload: anyOf(nothingAppended, appendedAfter(AUTOIT_SCRIPT)),
  },
  {
    name: 'an AutoHotkey script host',
    advice: decidedBy('the script inside or beside it'),
    hosts: [scriptInterpreter('AutoHotkeyGUI')],
  },
  {
    name: 'a .NET application host',
    advice: `The program itself is the DLL of the same name: check that, if it lies beside this file and is not bundled inside it. ${CHECK_ITS_ORIGIN}`,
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
    name: 'a JavaScript runtime, such as Electron or Node.js',
    advice: decidedBy('the JavaScript inside or beside it'),
    hosts: [
      engine(6 * MIB, 'napi_create_function'),
      engine(3 * MIB, 'node_module_register'),
      { ...launcher(4 * MIB, /^nw_elf\.dll!/), data: 2 * MIB },
    ],
  },
  {
    name: 'a Dart or Flutter application host',
    advice: decidedBy('the Dart code inside or beside it'),
    hosts: [
      engine(2 * MIB, 'Dart_Initialize', 'Dart_Invoke'),
      launcher(256 * KIB, /^flutter_windows\.dll!FlutterDesktopEngineCreate$/),
    ],
  },
  {
    name: 'a Squirrel launcher',
    advice: `It starts the program of the same name in the newest app folder beside it: check that. ${CHECK_ITS_ORIGIN}`,
    hosts: [
      {
        ...launcher(192 * KIB, /!AllowSetForegroundWindow$/),
        marks: ['\\app-*', 'StubExecutable.pdb'],
      },
    ],
    payload: nothingAppended,
  },
  {
    name: 'a Java launcher',
    advice: decidedBy('the Java code that it starts'),
    hosts: [
      launcher(16 * KIB, /^jli\.dll!JLI_Launch$/),
      { ...launcher(256 * KIB), exports: ['JLI_Launch'] },
      { ...launcher(64 * KIB, /!CreateProcess/), marks: ['--l4j-debug', 'JavaSoft'] },
    ],
  },
];
