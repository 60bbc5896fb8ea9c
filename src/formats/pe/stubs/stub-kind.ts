// How a kind of stock stub is described.
import type { HostShape } from './host.ts';
import type { PayloadCheck } from './payloads.ts';

export interface StubKind {
  /** A noun phrase, such as "an NSIS installer". */
  name: string;
  advice: string;
  /** One for each family of releases. */
  hosts: HostShape[];
  /** Absent for a program that runs whatever it is given, from wherever. */
  payload?: PayloadCheck;
}

export const CHECK_ITS_ORIGIN =
  "Check that it came from its publisher's own site and bears the publisher's digital signature, and scan it with your antivirus.";

/** These match the names of the stubs whose payloads have readers of their own. */
export const INNO_LOADER = /^an Inno Setup installer/;
export const INNO_ENGINE = /^Inno Setup's setup/;
export const PYINSTALLER = /PyInstaller/;
export const DOTNET_HOST = /\.NET application host/;
