// The table of what stock stubs carry: installers, self-extractors and bundled scripts.
import type { ByteRange } from '../../bytes/byte-source.ts';
import { dotnetBundle } from '../bundles/dotnet-bundle.ts';
import { readNsis } from '../archive/carried/nsis.ts';
import { readSelfExtractor } from '../archive/carried/self-extractors.ts';
import { readWixBundle } from '../archive/carried/wix-bundle.ts';
import type { Context, Reading, InputFile } from '../format.ts';
import { innoSetup } from '../inno/inno.ts';
import { pyInstaller } from '../pyinstaller/pyinstaller.ts';
import { readUpx } from '../upx/upx.ts';
import type { Pe } from './parse.ts';
import type { Scope } from './stubs/scope.ts';

export interface Payload extends Reading {
  /** The bytes that it answers for. The rest of the file is searched as in any program. */
  covers: ByteRange[];
}

/** Null for a program that carries no payload of its kind. */
export type PayloadReader = (
  file: InputFile,
  host: { pe: Pe; scope: Scope },
  context: Context,
) => Promise<Payload | null>;

// prettier-ignore
const PAYLOADS: PayloadReader[] = [
  readUpx,
  innoSetup,
  pyInstaller,
  dotnetBundle,
  readNsis,
  readWixBundle,
  readSelfExtractor,
];

export const readPayload: PayloadReader = async (...args) => {
  for (const read of PAYLOADS) {
    const payload = await read(...args);
    if (payload) return payload;
  }
  return null;
};
