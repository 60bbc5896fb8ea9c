// Decodes ASN.1 at a cost that a file cannot raise. asn1js is slow, so a message is taken apart
// without it, and it gets only the parts that pkijs must read.
import { fromBER, ObjectIdentifier, type AsnType } from 'asn1js';
import { childrenIn, elementAt, headerAt, type Element } from '../bytes/der.ts';
import { MAX_ASN1_NODES, MAX_IDENTIFIER_BYTES, MAX_SCALAR_BYTES } from './limits.ts';

const CONSTRUCTED = 0x20;
const OCTET_STRING = 0x04;
/** Absolute and relative. */
const IDENTIFIERS = [0x06, 0x0d];
const LONG_TAG = 0x1f;

export type Asn1 = AsnType;

/** The structure may be sound, but decoding it would take too long. */
export class TooLargeError extends Error {}

/** asn1js and pkijs throw plain errors of any kind at a malformed structure. */
export function unlessMalformed<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof TooLargeError) throw error;
    return null;
  }
}

/** Estimates the cost from the tags alone: asn1js takes seconds over one huge identifier. */
function isAffordable(bytes: Uint8Array): boolean {
  let [at, end, nodes, scalarBytes, identifierBytes] = [0, Infinity, 0, 0, 0];
  while (at < Math.min(end, bytes.length)) {
    const header = headerAt(bytes, at);
    const [tag, length] = [header.tag, header.length ?? 0];
    if ((tag & LONG_TAG) === LONG_TAG) throw new Error('No signature uses a long tag.');
    at = header.at;
    if (nodes++ === 0 && header.length !== null) end = at + length;
    if (!(tag & CONSTRUCTED)) {
      at += length;
      if (at > bytes.length) break;
      if (tag !== OCTET_STRING) scalarBytes += length;
      if (IDENTIFIERS.includes(tag)) identifierBytes += length;
    }
    if (nodes > MAX_ASN1_NODES || scalarBytes > MAX_SCALAR_BYTES) return false;
    if (identifierBytes > MAX_IDENTIFIER_BYTES) return false;
  }
  return true;
}

/** The first element of `bytes`, if decoding all of it would be cheap enough. */
export function firstElement(bytes: Uint8Array): Element {
  if (!isAffordable(bytes)) throw new TooLargeError();
  return elementAt(bytes, 0);
}

export function decode({ bytes }: Element): Asn1 {
  const { offset, result } = fromBER(bytes, { parseEmbedded: false, maxNodes: MAX_ASN1_NODES });
  if (offset < 0) throw new Error(result.error);
  return result;
}

export const isConstructed = ({ tag }: Element): boolean => (tag & CONSTRUCTED) !== 0;

export function childrenOf(element: Element): Element[] {
  if (!isConstructed(element)) throw new Error('Expected a constructed element.');
  return childrenIn(element, MAX_ASN1_NODES);
}

export function identifierOf(element: Element): string {
  const node = decode(element);
  if (node instanceof ObjectIdentifier) return node.getValue();
  throw new Error('Expected an object identifier.');
}

export function sizeOf(elements: Element[]): number {
  return elements.reduce((sum, { bytes }) => sum + bytes.length, 0);
}
