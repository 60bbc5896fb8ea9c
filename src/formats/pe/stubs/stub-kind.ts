// How a kind of stock stub is described.
import type { HostShape } from './host.ts';
import type { PayloadCheck } from './payloads.ts';

export type StubId =
  | 'nsis'
  | 'inno-loader'
  | 'inno-engine'
  | 'wix'
  | 'squirrel-installer'
  | '7zip-sfx'
  | '7zip-installer'
  | 'winrar-sfx'
  | 'zip-sfx'
  | 'cabinet-sfx'
  | 'pyinstaller'
  | 'nuitka'
  | 'python-script-launcher'
  | 'python-launcher'
  | 'par'
  | 'autoit'
  | 'autohotkey'
  | 'dotnet-host'
  | 'javascript-runtime'
  | 'dart-host'
  | 'squirrel-launcher'
  | 'java-launcher';

export interface StubKind {
  id: StubId;
  /** One for each family of releases. */
  hosts: HostShape[];
  /** Absent for a program that runs whatever it is given, from wherever. */
  payload?: PayloadCheck;
}
