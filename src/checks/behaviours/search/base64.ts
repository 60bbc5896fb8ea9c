// Decodes the words that turn out to be text in base 64.
import type { Run } from './runs.ts';

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const VALUES = Uint8Array.from({ length: 128 }, (_, code) =>
  Math.max(0, ALPHABET.indexOf(String.fromCharCode(code))),
);
const BACKSLASH = 0x5c;
const PEM_LINE_LENGTH = 64;
const PROBED_GROUPS = 3;
/** No name is this long, so it is decoded whatever it starts with. */
const ALWAYS_DECODED_LENGTH = 256;

export interface Decoded {
  bytes: Uint8Array;
  /** Where in the encoded bytes it starts. */
  start: number;
}

/** The 24 bits of four digits. Those past `end` count as zero. */
function groupAt({ bytes, step }: Run, at: number, end: number): number {
  let bits = 0;
  for (let i = at; i < at + 4 * step; i += step)
    bits = (bits << 6) | (i < end ? VALUES[bytes[i]] : 0);
  return bits;
}

/** Zeros belong to UTF-16. */
const isTextByte = (byte: number): boolean =>
  byte >= 0x20 ? byte < 0x7f : byte === 0 || byte === 9 || byte === 10 || byte === 13;

function startsAsText(word: Run, start: number, end: number): boolean {
  for (let group = 0; group < PROBED_GROUPS; group++) {
    const bits = groupAt(word, start + 4 * group * word.step, end);
    if (!isTextByte(bits >> 16) || !isTextByte((bits >> 8) & 0xff) || !isTextByte(bits & 0xff)) {
      return false;
    }
  }
  return true;
}

/** A line from a certificate or a key, whose addresses are noise, and cut at that. */
export function isPemLine({ bytes, start, step }: Run, end: number): boolean {
  // In source code, the `n` of the `\n` before it is part of the word.
  const isEscaped = bytes[start - step] === BACKSLASH && bytes[end] === BACKSLASH;
  if (isEscaped) return end - start === (PEM_LINE_LENGTH + 1) * step;
  return end - start === PEM_LINE_LENGTH * step && bytes[start - step] === 10 && bytes[end] < 0x20;
}

/** Null for a word that is no base 64 of any text. Up to three stray characters may lead it. */
export function decodeWord(word: Run, end: number): Decoded | null {
  const { step } = word;
  let skipped = 0;
  while (skipped < 4 && !startsAsText(word, word.start + skipped * step, end)) skipped++;
  if (skipped === 4 && end - word.start < ALWAYS_DECODED_LENGTH * step) return null;
  const start = word.start + (skipped % 4) * step;
  const bytes = new Uint8Array(Math.floor((3 * (end - start)) / (4 * step)));
  for (let at = start, i = 0; i < bytes.length; at += 4 * step, i += 3) {
    const bits = groupAt(word, at, end);
    bytes[i] = bits >> 16;
    if (i + 1 < bytes.length) bytes[i + 1] = bits >> 8;
    if (i + 2 < bytes.length) bytes[i + 2] = bits;
  }
  return { bytes, start };
}
