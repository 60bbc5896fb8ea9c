// Turns text in one of Windows's numbered code pages into a string.
import { TextDecoder } from '@exodus/bytes/encoding-browser.js';

export const WESTERN = 1252;

// prettier-ignore
const ENCODINGS: Partial<Record<number, string>> = {
  866: 'ibm866', 874: 'windows-874', 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5',
  10000: 'macintosh', 20866: 'koi8-r', 21866: 'koi8-u', 28592: 'iso-8859-2', 28595: 'iso-8859-5',
  28597: 'iso-8859-7', 28598: 'iso-8859-8', 28599: 'iso-8859-9', 28605: 'iso-8859-15',
  50220: 'iso-2022-jp', 51932: 'euc-jp', 54936: 'gb18030', 65001: 'utf-8',
};

/** A code page that is not known is read as the Western one. */
export function decoderFor(codePage: number): (bytes: Uint8Array) => string {
  const isWindows = 1250 <= codePage && codePage <= 1258;
  const decoder = new TextDecoder(
    ENCODINGS[codePage] ?? `windows-${isWindows ? codePage : WESTERN}`,
  );
  return (bytes) => decoder.decode(bytes);
}
