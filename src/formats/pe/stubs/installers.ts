// The stock stubs of installers and self-extractors.
import { RAW_DATA } from '../resource-format.ts';
import {
  anyOf,
  appendedAfter,
  burnCabinet,
  innoData,
  nothingAppended,
  nsisData,
  resourceStarting,
  sevenZipArchive,
  zipArchive,
  zipEntries,
} from './payloads.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import type { StubKind } from './stub-kind.ts';

/** What a plain dialog program needs: nothing for the network, for one. */
const DESKTOP_LIBRARIES =
  /^(advapi32|comctl32|gdi32|kernel32|msvcrt|ole32|oleaut32|shell32|shlwapi|user32|version)\.dll$/i;

const SEVEN_ZIP_MODULE = {
  code: [40 * KIB, 320 * KIB] as [number, number],
  data: 128 * KIB,
  imports: [/^oleaut32\.dll!/],
  onlyLibraries: DESKTOP_LIBRARIES,
};

/** Installers and self-extracting archives. */
export const INSTALLERS: StubKind[] = [
  {
    id: 'nsis',
    hosts: [
      {
        code: [16 * KIB, 80 * KIB],
        data: 96 * KIB,
        sections: ['.ndata'],
        imports: [/!SHFileOperation/, /!SearchPath/, /!SetFileTime$/, /!CoCreateInstance$/],
        onlyLibraries: DESKTOP_LIBRARIES,
      },
    ],
    payload: anyOf(nothingAppended, nsisData),
  },
  {
    id: 'inno-loader',
    hosts: [
      {
        // The upper limits leave room for Inno Setup 7's 64-bit programs, with their unwind tables.
        code: [28 * KIB, 2.5 * MIB],
        data: 512 * KIB,
        imports: [/!ExitWindowsEx$/, /!CreateProcess/],
        marks: ['InnoSetupLdrWindow', '/SL'],
      },
    ],
    payload: anyOf(nothingAppended, innoData),
  },
  {
    id: 'inno-engine',
    hosts: [
      {
        code: [512 * KIB, 9 * MIB],
        data: 2 * MIB,
        imports: [/!ExitWindowsEx$/, /^mpr\.dll!/],
        marks: ['Inno Setup Uninstall Log', 'Inno Setup Setup Data', '/SECONDPHASE='],
      },
    ],
  },
  {
    id: 'wix',
    hosts: [
      { code: [128 * KIB, MIB], data: MIB, sections: ['.wixburn'], marks: ['WixBundleName'] },
    ],
    payload: burnCabinet,
  },
  {
    id: 'squirrel-installer',
    hosts: [
      {
        code: [64 * KIB, 256 * KIB],
        data: 128 * KIB,
        marks: ['SquirrelTemp', 'SquirrelSetup.log'],
      },
    ],
    payload: resourceStarting('DATA', 131, 'PK'),
  },
  {
    id: '7zip-sfx',
    hosts: [
      // The version resource stays readable where UPX has packed the module, as is common.
      { ...SEVEN_ZIP_MODULE, version: /7z\w*\.sfx|7ZSfx/ },
      { ...SEVEN_ZIP_MODULE, marks: [';!@Install@!UTF-8!', 'RunProgram'] },
    ],
    payload: anyOf(nothingAppended, sevenZipArchive),
  },
  {
    id: '7zip-installer',
    hosts: [
      {
        code: [16 * KIB, 80 * KIB],
        data: 32 * KIB,
        onlyLibraries: DESKTOP_LIBRARIES,
        marks: ['Software\\7-Zip', '7zFM.exe'],
      },
    ],
    payload: sevenZipArchive,
  },
  {
    id: 'winrar-sfx',
    hosts: [
      {
        code: [48 * KIB, 512 * KIB],
        data: 256 * KIB,
        marks: ['GETPASSWORD1', 'LICENSEDLG'],
      },
    ],
    payload: anyOf(appendedAfter('Rar!\x1a\x07'), zipArchive, zipEntries),
  },
  {
    id: 'zip-sfx',
    hosts: [
      { code: [24 * KIB, 192 * KIB], data: 96 * KIB, marks: ['UnZipSFX', 'Info-ZIP'] },
      { code: [8 * KIB, 192 * KIB], data: 96 * KIB, marks: ['WinZip Self-Extractor'] },
    ],
    payload: anyOf(zipArchive, zipEntries),
  },
  {
    id: 'cabinet-sfx',
    hosts: [
      { code: [16 * KIB, 96 * KIB], data: 64 * KIB, marks: ['wextract_cleanup', 'RUNPROGRAM'] },
    ],
    payload: resourceStarting(RAW_DATA, 'CABINET', 'MSCF'),
  },
];
