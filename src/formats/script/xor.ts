// Undoes XOR with a key that lies in the script itself.
import { asText, magic } from '../../bytes/bytes.ts';

const USES_XOR = /-bxor\b|\bXor\b|[\])\w] ?\^=? ?[\w$(]/i;
const QUOTED = /"([^"\r\n]{1,64})"|'([^'\r\n]{1,64})'/g;
const NUMBERS =
  /(?<![\w,.])(?:0x[\da-f]{1,2}|\d{1,3})(?: ?, ?(?:0x[\da-f]{1,2}|\d{1,3})){0,63}(?![\w,.])/gi;
const MAX_KEYS = 64;
const TRIED_BYTES = 512;
/** A wrong key can give readable letters too, but not these. */
const LOOKS_LIKE_CODE =
  /https?:\/\/[\w-]+\.|\b(?:Invoke|New|Start|Write|Set|Add|Remove)-[A-Z][a-z]{3}|\b(?:powershell|WScript\.|CreateObject|cmd(?:\.exe)? \/c)/i;

/** The strings and lists of numbers in a script that uses XOR. Any of them may be its key. */
export function xorKeysIn(script: string): Uint8Array[] {
  if (!USES_XOR.test(script)) return [];
  const firstOf = (pattern: RegExp, keyOf: (found: RegExpExecArray) => string): string[] => {
    const keys = new Set<string>();
    for (const found of script.matchAll(pattern))
      if (keys.add(keyOf(found)).size === MAX_KEYS) break;
    return [...keys];
  };
  const texts = firstOf(QUOTED, ([, double, single]) => double ?? single);
  const lists = firstOf(NUMBERS, ([list]) => String.fromCharCode(...list.split(',').map(Number)));
  // A key of zeros changes nothing, and one of spaces only changes the case of letters.
  return [...texts, ...lists].map(magic).filter((key) => key.some((byte) => (byte & ~0x20) !== 0));
}

export const xor = (bytes: Uint8Array, key: Uint8Array): Uint8Array =>
  bytes.map((byte, i) => byte ^ key[i % key.length]);

/** `isFile` tells a file's start. Undefined if no key gives that, or code. */
export function withoutXor(
  bytes: Uint8Array,
  keys: Uint8Array[],
  isFile: (start: Uint8Array) => boolean,
): Uint8Array | undefined {
  const key = keys.find((one) => {
    const start = xor(bytes.subarray(0, TRIED_BYTES), one);
    const text = asText(start).replaceAll('\0', '');
    return isFile(start) || (/^[\s -~]+$/.test(text) && LOOKS_LIKE_CODE.test(text));
  });
  return key && xor(bytes, key);
}
