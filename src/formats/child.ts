// The usual ways in which a format hands over a file that it holds.
import { memorySource, sliceOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import type { Child, Part, Context, Reading } from './format.ts';

export function childAt(name: string, parent: ByteSource, range: ByteRange): Child {
  const source = sliceOf(parent, range);
  return { name, size: source.size, open: async () => source };
}

export function childOf(name: string, bytes: Uint8Array): Child {
  return { name, size: bytes.length, open: async () => memorySource(bytes) };
}

export const isChild = (part: Part): part is Child => 'open' in part;

/** What a child is read with, given what its parent was read with and what that reading found. */
export function contextOf(
  { isBody }: Pick<Child, 'isBody'>,
  parent: Context,
  { origin, passwords = [], package: plan }: Reading,
): Context {
  return {
    ...parent,
    isBody,
    isInPackage: parent.isInPackage || plan !== undefined,
    mail: origin ?? parent.mail,
    passwords: [...parent.passwords, ...passwords],
  };
}
