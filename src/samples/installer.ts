// An inert self-extracting installer: the ordinary sample, with an archive of two texts at its end.
import { zipSync } from 'fflate';
import { ordinaryProgram } from './programs.ts';
import { INERT_NOTICE } from './textures.ts';
import { ascii, concat } from './writer/build-pe.ts';

/** A ZIP holds local time, so this gives the same bytes in every time zone. */
export const ZIP_TIME = new Date(2020, 0);

export function unsignedInstaller(updateHost: string): Uint8Array {
  const files = {
    'settings.txt': ascii(`Updates come from https://${updateHost}/viewer\r\n`),
    'readme.txt': ascii(INERT_NOTICE),
  };
  // Stored, so that the signed bytes do not depend on a compressor's version.
  return concat(ordinaryProgram(), zipSync(files, { level: 0, mtime: ZIP_TIME }));
}
