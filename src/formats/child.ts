// The usual ways in which a format hands over a file that it holds.
import { memorySource, sliceOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import type { Child, Part } from './format.ts';

export function childAt(name: string, parent: ByteSource, range: ByteRange): Child {
  const source = sliceOf(parent, range);
  return { name, size: source.size, open: async () => source };
}

export function childOf(name: string, bytes: Uint8Array): Child {
  return { name, size: bytes.length, open: async () => memorySource(bytes) };
}

export const isChild = (part: Part): part is Child => 'open' in part;
