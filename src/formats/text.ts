// Reads a file as text, for the formats that are text: scripts, pages, commands and the like.
import { decodeText } from '../bytes/text.ts';
import type { Gap } from './finding.ts';
import type { InputFile } from './format.ts';
import { MAX_TEXT_BYTES } from './script/limits.ts';

/** Whether the bytes start with the byte-order mark of UTF-16, in either order. */
export const hasUtf16Mark = ([first, second]: Uint8Array): boolean =>
  (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);

export async function readText({
  source,
}: Pick<InputFile, 'source'>): Promise<{ bytes: Uint8Array; text: string; gaps: Gap[] }> {
  // Zeros between the letters hide nothing from cmd.exe, and nor does a false byte-order mark.
  const bytes = await source.read(0, MAX_TEXT_BYTES);
  const isFalseMark = bytes[0] === 0xff && bytes[1] === 0xfe && !bytes.subarray(0, 64).includes(0);
  const text = decodeText(isFalseMark ? bytes.subarray(2) : bytes).replaceAll('\0', '');
  const tooLong: Gap = { code: 'limit', limit: 'text-bytes', max: MAX_TEXT_BYTES };
  return { bytes, text, gaps: source.size > MAX_TEXT_BYTES ? [tooLong] : [] };
}
