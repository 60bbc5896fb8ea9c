// The passwords to try on an archive, as 7-Zip's `-p` switches.
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { MAX_PASSWORD_LENGTH } from './limits.ts';
import { DOS_CHARACTERS } from './zip-names.ts';

/** By convention, malware samples travel in archives with this password. */
export const CUSTOMARY_PASSWORD = 'infected';

function encodeForDos(text: string): Uint8Array {
  return Uint8Array.from(text, (letter) => {
    if (letter < '\x80') return letter.charCodeAt(0);
    if (!DOS_CHARACTERS.includes(letter)) throw new RangeError();
    return 0x80 + DOS_CHARACTERS.indexOf(letter);
  });
}

/** A zip does not say how its password was encoded, and Windows programs use these. */
const ZIP_ENCODERS = [
  encodeForDos,
  ...['windows-1252', 'ibm866', 'windows-1251'].map((name) => createSinglebyteEncoder(name)),
];

function legacyForms(text: string): Uint8Array[] {
  if (/^[ -~]*$/.test(text)) return [];
  return ZIP_ENCODERS.flatMap((encode) => {
    try {
      return [encode(text)];
    } catch {
      // That code page lacks one of its letters.
      return [];
    }
  });
}

export function passwordSwitches(passwords: string[], isZip: boolean): Uint8Array[] {
  const texts = [CUSTOMARY_PASSWORD, ...passwords.flatMap((text) => [text, text.normalize()])];
  return [...new Set(texts)]
    .filter(({ length }) => length > 0 && length <= MAX_PASSWORD_LENGTH)
    .map((password) => `-p${password}`)
    .flatMap((text) => [new TextEncoder().encode(text), ...(isZip ? legacyForms(text) : [])]);
}
