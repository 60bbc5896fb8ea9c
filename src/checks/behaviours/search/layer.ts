// Bytes to be searched: a window on the file, or what one of its words decodes to.
import { asText } from '../../../bytes/bytes.ts';
import { REACH_CHARACTERS } from '../limits.ts';
import type { PhraseMatch } from './phrases.ts';
import { isPrintable } from './runs.ts';

/** What is this near an edge that is not the file's own is left to the neighbouring window. */
const MARGIN_BYTES = 2 * REACH_CHARACTERS + 8;

/** How a text is stored. The last two hide it. */
export type Encoding = 'ascii' | 'utf-16' | 'base64' | 'xor';

export interface Quote {
  text: string;
  offset: number;
  size: number;
  encoding: Encoding;
  /** Only with `xor`. */
  key?: number;
}

export interface Layer {
  bytes: Uint8Array;
  /** The file offset of its first byte, and how many of the file's bytes each of its own takes. */
  offset: number;
  scale: number;
  isDecoded: boolean;
  /** Whether more lies before it, and after it. */
  isOpen: [start: boolean, end: boolean];
}

export const isHidden = ({ encoding }: Quote): boolean =>
  encoding === 'base64' || encoding === 'xor';

export function isNearEdge({ bytes, isOpen }: Layer, at: number): boolean {
  return (isOpen[0] && at < MARGIN_BYTES) || (isOpen[1] && at >= bytes.length - MARGIN_BYTES);
}

/** Where a text is, and how it is stored. */
export type Place = Omit<PhraseMatch, 'phrase'>;

/** How many characters of text there are from `at` on, in the direction of `by`. */
export function countText(
  { bytes }: Layer,
  { at, step, key }: Place,
  by: 1 | -1,
  most: number,
): number {
  const goesOnAt = (i: number): boolean => bytes[i] > 0 && isPrintable(bytes[i] ^ key);
  let count = 0;
  for (let i = at; count < most && i >= 0 && i < bytes.length; i += by * step) {
    if (!isPrintable(bytes[i] ^ key)) break;
    // Zeros end a text even where they were not encoded with it. Inside it, they are the key's letter.
    if (bytes[i] === 0 && ![1, 2, 3].some((n) => goesOnAt(i + n * by * step))) break;
    if (step === 2 && bytes[i + 1] !== 0 && bytes[i + 1] !== key) break;
    count++;
  }
  return count;
}

export function quoteAt(layer: Layer, { at, step, key }: Place, length: number): Quote {
  const codes = new Uint8Array(length);
  for (let i = 0; i < length; i++) codes[i] = layer.bytes[at + i * step] ^ key;
  const plain = step === 1 ? 'ascii' : 'utf-16';
  return {
    text: asText(codes),
    offset: layer.offset + Math.floor(at * layer.scale),
    size: Math.ceil(length * step * layer.scale),
    encoding: layer.isDecoded ? 'base64' : key ? 'xor' : plain,
    ...(key && !layer.isDecoded ? { key } : {}),
  };
}
