// The names of the stock stubs, and what to check in their place.
import type { StubId } from '../../formats/pe/stubs/stub-kind.ts';

const extractWith = (tool: string): string =>
  `An expert can extract it with ${tool}, and check the files inside.`;
const decidedBy = (code: string): string => `What this program does depends on ${code}.`;

// prettier-ignore
export const STUBS: Record<StubId, [name: string, advice: string]> = {
  nsis: ['an NSIS installer', extractWith('7-Zip')],
  'inno-loader': ['an Inno Setup installer', extractWith('innoextract')],
  'inno-engine': ["Inno Setup's setup and uninstall program", decidedBy('the data files beside it')],
  wix: ['a WiX installer', extractWith('the WiX Toolset')],
  'squirrel-installer': ['a Squirrel installer', extractWith('7-Zip')],
  '7zip-sfx': ['a 7-Zip self-extracting archive', extractWith('7-Zip')],
  '7zip-installer': ["7-Zip's installer", extractWith('7-Zip')],
  'winrar-sfx': ['a WinRAR self-extracting archive', extractWith('7-Zip')],
  'zip-sfx': ['a self-extracting zip archive', extractWith('7-Zip')],
  'cabinet-sfx': ['a self-extracting cabinet', extractWith('7-Zip')],
  pyinstaller: ['a Python program bundled by PyInstaller', decidedBy('the Python code inside it')],
  nuitka: ['a Python program bundled by Nuitka', decidedBy('the compiled Python code inside it')],
  'python-script-launcher': ['a Python script launcher', decidedBy('the Python script that it starts')],
  'python-launcher': ['a Python launcher', decidedBy('the Python code that it starts')],
  par: ['a Perl program bundled by PAR', decidedBy('the Perl code inside it')],
  autoit: ['an AutoIt script', decidedBy('the script inside it')],
  autohotkey: ['an AutoHotkey script host', decidedBy('the script inside or beside it')],
  'dotnet-host': ['a .NET application host', 'The real program is the file with the same name and the ending .dll, so check that file too.'],
  'javascript-runtime': ['a JavaScript runtime, such as Electron or Node.js', decidedBy('the JavaScript inside or beside it')],
  'dart-host': ['a Dart or Flutter application host', decidedBy('the Dart code inside or beside it')],
  'squirrel-launcher': ['a Squirrel launcher', 'Check the program with the same name in the newest “app” folder beside this file.'],
  'java-launcher': ['a Java launcher', decidedBy('the Java code that it starts')],
};

export const stubName = (id: StubId): string => STUBS[id][0];
