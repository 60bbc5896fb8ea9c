// Steps through ASN.1 without decoding it, since the features need a few of a signature's fields.
import { DamageError } from '../../bytes/reader.ts';

const LONG_LENGTH = 0x80;
const MAX_DEPTH = 32;
const MAX_CHILDREN = 256;

export interface Element {
  tag: number;
  content: Uint8Array;
  /** Where it ends among its siblings. */
  end: number;
}

export function elementAt(bytes: Uint8Array, start: number, depth = 0): Element {
  const tag = bytes[start];
  let at = start + 2;
  let length = bytes[start + 1];
  if (length === LONG_LENGTH && depth < MAX_DEPTH) {
    // The length is indefinite: two zeros follow the last child.
    let end = at;
    while (bytes[end] !== 0) end = elementAt(bytes, end, depth + 1).end;
    return { tag, content: bytes.subarray(at, end), end: end + 2 };
  }
  if (length > LONG_LENGTH) {
    const digits = bytes.subarray(at, (at += length - LONG_LENGTH));
    length = digits.reduce((sum, digit) => sum * 256 + digit, 0);
  }
  if (!(at + length <= bytes.length)) throw new DamageError('is cut short');
  return { tag, content: bytes.subarray(at, at + length), end: at + length };
}

/** The children of the element that `path` leads to, by their indexes. Negative ones count back. */
export function childrenAt(element: Element | undefined, ...path: number[]): Element[] {
  if (!element) throw new DamageError('lacks a part');
  const children: Element[] = [];
  for (let at = 0; at < element.content.length; at = children[children.length - 1].end) {
    if (children.push(elementAt(element.content, at)) > MAX_CHILDREN) {
      throw new DamageError('has too many parts');
    }
  }
  return path.length === 0 ? children : childrenAt(children.at(path[0]), ...path.slice(1));
}
