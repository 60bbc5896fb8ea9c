// Small conversions between bytes, numbers and text.
import { latin1toString } from '@exodus/bytes/single-byte.js';

/**
 * One character a byte, of the same number, so that string searches give file offsets.
 * TextDecoder's "latin1" will not do: it is Windows-1252 on some runtimes and not on others.
 */
export function asText(bytes: Uint8Array): string {
  return latin1toString(bytes);
}

const utf16 = new TextDecoder('utf-16le');

export function wideText(bytes: AllowSharedBufferSource): string {
  return utf16.decode(bytes);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The bytes of a string written with one character for each, such as 'PK\x03\x04'. */
export function magic(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function startsWith(bytes: Uint8Array, start: Uint8Array, offset = 0): boolean {
  return start.every((byte, i) => bytes[offset + i] === byte);
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A 16-byte GUID as Windows writes it, in lower case. Its first three parts are little-endian. */
export function guidText(bytes: Uint8Array): string {
  const numbers = [bytes.subarray(0, 4), bytes.subarray(4, 6), bytes.subarray(6, 8)];
  const parts = [
    ...numbers.map((part) => part.toReversed()),
    bytes.subarray(8, 10),
    bytes.subarray(10, 16),
  ];
  return parts.map(hex).join('-');
}

export function fromBase64(text: string): Uint8Array {
  return magic(atob(text));
}
