// Managed resources, and the byte arrays inside those that are `.resources` files.
import { endOf, type ByteRange, type ByteSource } from '../../../bytes/byte-source.ts';
import { viewOf, wideText } from '../../../bytes/bytes.ts';
import { Cursor } from '../../../bytes/cursor.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { MIB } from '../../../common/sizes.ts';
import { MAX_NAME_BYTES, MAX_RESOURCES } from './limits.ts';
import type { Metadata } from './metadata.ts';

const BUNDLE_MAGIC = 0xbeef_cace;
const BYTE_ARRAY = 0x20;
const STREAM = 0x21;
const HEAD_BYTES = 16;
/** A bundle is read in one piece up to this size, and by entry beyond it. */
const BUNDLE_READ_BYTES = MIB;
const MAX_BUNDLES_BYTES = 64 * MIB;

export interface ManagedResource extends ByteRange {
  name: string;
}

export interface ResourceWithHead extends ManagedResource {
  head: Uint8Array;
}

/** Bytes after their count, which has seven bits in each of its own bytes, as .NET's BinaryReader reads them. */
function countedBytes(cursor: Cursor): Uint8Array {
  let length = 0;
  for (let shift = 0, more = true; more && shift < 35; shift += 7) {
    const byte = cursor.uint8();
    length += (byte & 0x7f) * 2 ** shift;
    more = byte >= 0x80;
  }
  return cursor.bytes(length);
}

/** Each entry's name, and where in the bundle its value lies. */
function listBundle(start: Uint8Array, most: number): [name: string, at: number][] {
  const cursor = new Cursor(start, 8);
  cursor.skip(cursor.uint32() + 4);
  const [count, typeCount] = [cursor.uint32(), cursor.uint32()];
  for (let i = 0; i < typeCount; i++) countedBytes(cursor);
  cursor.skip((-cursor.offset & 7) + 4 * count);
  const positions = new Cursor(cursor.bytes(4 * count));
  const values = cursor.uint32();
  return Array.from({ length: Math.min(count, most) }, () => {
    const entry = new Cursor(start, cursor.offset + positions.uint32());
    return [wideText(countedBytes(entry).subarray(0, MAX_NAME_BYTES)), values + entry.uint32()];
  });
}

async function byteArraysIn(
  source: ByteSource,
  bundle: ResourceWithHead,
  most: number,
): Promise<ResourceWithHead[]> {
  const start = await source.read(bundle.offset, Math.min(bundle.size, BUNDLE_READ_BYTES));
  const found: ResourceWithHead[] = [];
  const length = 5 + HEAD_BYTES;
  for (const [name, at] of listBundle(start, most)) {
    if (at + length > bundle.size) continue;
    const isRead = at + length <= start.length;
    const value = isRead ? start.subarray(at) : await source.read(bundle.offset + at, length);
    if (value[0] !== BYTE_ARRAY && value[0] !== STREAM) continue;
    const offset = bundle.offset + at + 5;
    const size = Math.min(viewOf(value).getUint32(1, true), endOf(bundle) - offset);
    found.push({ name: `${bundle.name}:${name}`, offset, size, head: value.slice(5, length) });
  }
  return found;
}

/** `base` is the file offset of the directory that holds them. */
export async function readManagedResources(
  source: ByteSource,
  metadata: Metadata,
  base: number,
): Promise<ResourceWithHead[]> {
  const found: ResourceWithHead[] = [];
  let bundlesBytes = 0;
  for (const [at, , name, elsewhere] of metadata.tables.rows('ManifestResource', MAX_RESOURCES)) {
    const offset = base + at + 4;
    if (elsewhere > 3 || offset + 4 > source.size) continue;
    const start = await source.read(offset - 4, 4 + HEAD_BYTES);
    const size = Math.min(viewOf(start).getUint32(0, true), source.size - offset);
    const resource = { name: metadata.string(name), offset, size, head: start.subarray(4) };
    found.push(resource);
    if (viewOf(start).getUint32(4, true) !== BUNDLE_MAGIC) continue;
    // Rows can share one bundle. What is skipped here is still carved, only without its name.
    bundlesBytes += Math.min(size, BUNDLE_READ_BYTES);
    if (bundlesBytes > MAX_BUNDLES_BYTES || found.length >= MAX_RESOURCES) continue;
    try {
      found.push(...(await byteArraysIn(source, resource, MAX_RESOURCES - found.length)));
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
    }
  }
  return found;
}
