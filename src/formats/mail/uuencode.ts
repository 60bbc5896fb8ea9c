// Uuencoded files, which Outlook and Thunderbird show as attachments even inside a plain body.

export interface UuencodedFile {
  name: string;
  bytes: Uint8Array;
}

/** A line of data must follow, as a sentence can start like this too. */
const BEGIN = /^begin +[0-7]{3,4} +(\S.*)(?=[\r\n]+[!-`][ -`]{4})/m;

/** Each character holds six bits, and the first of a line says how many bytes the line holds. */
function decode(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (const [line] of text.matchAll(/.+/g)) {
    if (line === 'end') break;
    const sixBits = (at: number): number => (line.charCodeAt(at) - 32) & 63;
    for (let i = 0; i < Math.min(sixBits(0), line.length); i++) {
      const [at, shift] = [1 + i + Math.floor(i / 3), 2 + 2 * (i % 3)];
      bytes[length++] = (sixBits(at) << shift) | (sixBits(at + 1) >> (6 - shift));
    }
  }
  return bytes.subarray(0, length);
}

export function uuencodedFiles(text: string, maxFiles: number): UuencodedFile[] {
  const [, ...pieces] = text.split(BEGIN, 1 + 2 * maxFiles);
  return Array.from({ length: pieces.length / 2 }, (_, i) => ({
    name: pieces[2 * i].trim(),
    bytes: decode(pieces[2 * i + 1]),
  }));
}
