// The one reader of ASN.1's tags and lengths. It steps through elements without decoding them.
import { DamageError } from './damage.ts';

const LONG_LENGTH = 0x80;
const MAX_DEPTH = 32;
const MAX_CHILDREN = 256;

export interface Element {
  tag: number;
  content: Uint8Array;
  /** With its tag and length. */
  bytes: Uint8Array;
  /** Where it ends among its siblings. */
  end: number;
}

export interface ElementHeader {
  tag: number;
  /** Where its content starts. */
  at: number;
  /** Null if it is indefinite: two zeros then follow the last child. */
  length: number | null;
}

/** The content may run past the end of `bytes`. */
export function headerAt(bytes: Uint8Array, start: number): ElementHeader {
  const [tag, first, at] = [bytes[start], bytes[start + 1], start + 2];
  if (first === LONG_LENGTH) return { tag, at, length: null };
  if (!(first > LONG_LENGTH)) return { tag, at, length: first };
  const end = at + first - LONG_LENGTH;
  return {
    tag,
    at: end,
    length: bytes.subarray(at, end).reduce((sum, digit) => sum * 256 + digit, 0),
  };
}

export function elementAt(bytes: Uint8Array, start: number, depth = 0): Element {
  const { tag, at, length } = headerAt(bytes, start);
  if (length === null) {
    if (depth >= MAX_DEPTH) throw new DamageError('too-many-entries');
    let end = at;
    while (bytes[end] !== 0) end = elementAt(bytes, end, depth + 1).end;
    return {
      tag,
      content: bytes.subarray(at, end),
      bytes: bytes.subarray(start, end + 2),
      end: end + 2,
    };
  }
  if (!(at + length <= bytes.length)) throw new DamageError('too-short');
  const end = at + length;
  return { tag, content: bytes.subarray(at, end), bytes: bytes.subarray(start, end), end };
}

export function childrenIn({ content }: Element, most = MAX_CHILDREN): Element[] {
  const children: Element[] = [];
  for (let at = 0; at < content.length; at = children[children.length - 1].end) {
    if (children.push(elementAt(content, at)) > most) throw new DamageError('too-many-entries');
  }
  return children;
}

/** The children of the element that `path` leads to, by their indexes. Negative ones count back. */
export function childrenAt(element: Element | undefined, ...path: number[]): Element[] {
  if (!element) throw new DamageError('invalid');
  const children = childrenIn(element);
  return path.length === 0 ? children : childrenAt(children.at(path[0]), ...path.slice(1));
}
