// Whether a packed program starts in UPX's own loader. Other code could run in place of the program inside.
import { endOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, viewOf } from '../../bytes/bytes.ts';
import { KIB } from '../../common/sizes.ts';
import type { PeLayout } from '../pe/parse.ts';
import type { UpxHeader } from './header.ts';

/** The code that unpacks, and the few tables that are kept with it. */
const MAX_LOADER_BYTES = 8 * KIB;
/** It saves the registers and points to the packed data. A library first asks why it was called. */
/* eslint-disable no-control-regex */
const STARTS = {
  PE32: /^(?:\x80\x7c\x24\x08\x01\x0f\x85[^]{4})?\x60\xbe[^]{4}\x8d\xbe/,
  'PE32+': /^(?:\x48\x89\x4c\x24\x08[^]{10}\x80\xfa\x01\x0f\x85[^]{4})?SVWUH\x8d5[^]{4}H\x8d\xbe/,
};
const JUMP = 0xe9;

/** It must lie just behind the data, start as every UPX does, and jump to `innerEntry`. */
export async function hasOnlyItsLoader(
  source: ByteSource,
  { sections: [, section], optional, format }: PeLayout,
  { packed }: UpxHeader,
  innerEntry: number,
): Promise<boolean> {
  const entry = optional.AddressOfEntryPoint;
  const start = entry - section.virtualAddress + section.offset;
  const end = section.offset + section.rawSize;
  if (start < endOf(packed) || start >= end || end - endOf(packed) > MAX_LOADER_BYTES) return false;
  const loader = await source.read(start, end - start);
  const jumpsInside = (byte: number, at: number): boolean =>
    byte === JUMP &&
    at + 5 <= loader.length &&
    entry + at + 5 + viewOf(loader).getInt32(at + 1, true) === innerEntry;
  // A library need not have an entry point of its own.
  return STARTS[format].test(asText(loader)) && (innerEntry === 0 || loader.some(jumpsInside));
}
