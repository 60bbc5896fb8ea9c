// Salting: replaces a share of a file with another file's bytes, in memory.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { HEAD_IMAGE_SIDE } from '../../features/geometry.ts';

/** Change this id whenever the output changes. */
export const SALTING_ID = 'salting@1';
export const MAX_SALT_PERCENT = 60;

const HEAD_BYTES = HEAD_IMAGE_SIDE ** 2;
/** Headers and their padding, which salt is neither taken from nor put on where there is room. */
const HEADER_BYTES = 1024;

export interface Salting {
  /** The donor's share of the result, from 0 to 1. */
  share: number;
  /** Where in the donor the salt is taken and where in the file it is put, each from 0 to 1. */
  from: number;
  to: number;
}

export interface Salt {
  offset: number;
  bytes: Uint8Array;
}

/** A start for `length` bytes before `end`: from `first` on, if they fit there. */
function place(first: number, end: number, length: number, position: number): number {
  const last = end - length;
  return last < first ? last : first + Math.floor(position * (last - first));
}

/** A donor that is too short is repeated. */
async function take(donor: ByteSource, length: number, position: number): Promise<Uint8Array> {
  const body = donor.size > 2 * HEADER_BYTES ? HEADER_BYTES : 0;
  const available = Math.min(length, donor.size - body);
  const stretch = await donor.read(place(body, donor.size, available, position), available);
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length && available > 0; at += available) {
    bytes.set(stretch.subarray(0, length - at), at);
  }
  return bytes;
}

/**
 * The hashing paper's section 4.2: a randomly placed stretch of a file gives way to a donor's bytes.
 * The plain picture shows the first 64 KiB and the hash the whole file, so that head and the rest
 * each get their own stretch, and both pictures hold the same share.
 */
export async function drawSalt(size: number, donor: ByteSource, salting: Salting): Promise<Salt[]> {
  const head = Math.min(size, HEAD_BYTES);
  const parts = [
    { first: HEADER_BYTES, end: head, length: Math.round(salting.share * head) },
    { first: head, end: size, length: Math.round(salting.share * (size - head)) },
  ];
  const salt: Salt[] = [];
  for (const { first, end, length } of parts) {
    const offset = place(first, end, length, salting.to);
    salt.push({ offset, bytes: await take(donor, length, salting.from) });
  }
  return salt;
}

export function saltedSource(source: ByteSource, salt: Salt[]): ByteSource {
  return {
    size: source.size,
    async read(start, length) {
      const result = new Uint8Array(await source.read(start, length));
      for (const { offset, bytes } of salt) {
        const from = Math.max(start, offset);
        const to = Math.min(start + result.length, offset + bytes.length);
        if (from < to) result.set(bytes.subarray(from - offset, to - offset), from - start);
      }
      return result;
    },
  };
}
