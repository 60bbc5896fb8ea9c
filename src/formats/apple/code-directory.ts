// Apple's embedded signature: a table of blobs, among them code directories, which list hashes.
import { hex, viewOf } from '../../bytes/bytes.ts';
import { chunksOf, sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { beginHash, hashOf, type HashName } from '../../bytes/hash.ts';
import { nameAt } from '../native/tables.ts';
import { MAX_BLOBS } from './limits.ts';

const EMBEDDED_SIGNATURE = 0xfade_0cc0;
const CODE_DIRECTORY = 0xfade_0c02;
const WRAPPER = 0xfade_0b01;
export const BLOB_HEADER_BYTES = 8;
/** The hash of a special slot stands that many places before the first page's. */
// prettier-ignore
export const SLOT = {
  directory: 0, infoPlist: 1, requirements: 2, resources: 3, entitlements: 5, trailer: 6,
  firstAlternate: 0x1000, cms: 0x1_0000, ticket: 0x1_0002,
};
const HASHES: Partial<Record<number, HashName>> = {
  1: 'SHA-1',
  2: 'SHA-256',
  3: 'SHA-256',
  4: 'SHA-384',
};
const VERSION_WITH_TEAM = 0x2_0200;
const AD_HOC = 2;
/** Apple knows a program by this much of its code directory's hash. */
const CDHASH_DIGITS = 40;
const [MIN_PAGE_BITS, MAX_PAGE_BITS, MIN_HASH_BYTES] = [9, 22, 20];

/** Enough to tell the remains of a signature from padding. */
const SEEN_BYTES = 64;

export interface Blobs {
  bySlot: Map<number, Uint8Array>;
  /** Those in the signature's room that are neither in a blob nor zero. */
  strayBytes: number;
}

export function parseBlobs(bytes: Uint8Array): Blobs {
  const cursor = new Cursor(bytes, 0, false);
  const [mark, length, count] = [cursor.uint32(), cursor.uint32(), cursor.uint32()];
  if (mark !== EMBEDDED_SIGNATURE || length > bytes.length || count > MAX_BLOBS)
    throw new DamageError('invalid');
  const [bySlot, rest] = [new Map<number, Uint8Array>(), bytes.slice()];
  for (let i = 0; i < count; i++) {
    const [slot, offset] = [cursor.uint32(), cursor.uint32()];
    const header = new Cursor(bytes, offset, false);
    const [kind, size] = [header.uint32(), header.uint32()];
    const isSound =
      size >= BLOB_HEADER_BYTES &&
      offset + size <= length &&
      (slot !== SLOT.cms || kind === WRAPPER);
    if (!isSound || bySlot.has(slot)) throw new DamageError('invalid');
    bySlot.set(slot, bytes.subarray(offset, offset + size));
    rest.fill(0, offset, offset + size);
  }
  rest.fill(0, 0, cursor.offset);
  // Apple's tool signs again over an earlier signature, whose end stays where it was.
  const behind = rest.subarray(length, length + SEEN_BYTES);
  if (behind.filter(Boolean).length > SEEN_BYTES / 2) rest.fill(0, length, 2 * length);
  return { bySlot, strayBytes: rest.reduce((sum, byte) => sum + Number(byte !== 0), 0) };
}

export class CodeDirectory {
  readonly algorithm: HashName;
  readonly identifier: string;
  readonly team?: string;
  readonly isAdHoc: boolean;
  /** How much of the file its pages cover. */
  readonly codeLimit: number;
  readonly specialSlots: number;
  private readonly hashesAt: number;
  private readonly pages: number;
  private readonly hashBytes: number;
  /** Zero where the whole file is one page. */
  private readonly pageBits: number;

  constructor(readonly bytes: Uint8Array) {
    const cursor = new Cursor(bytes, 0, false);
    const [mark, , version, flags, hashesAt, identifierAt, specialSlots, pages, codeLimit] =
      Array.from({ length: 9 }, () => cursor.uint32());
    const [hashBytes, type, , pageBits] = cursor.bytes(4);
    cursor.skip(8);
    const teamAt = version >= VERSION_WITH_TEAM ? cursor.uint32() : 0;
    const fits =
      hashesAt >= specialSlots * hashBytes && hashesAt + pages * hashBytes <= bytes.length;
    const isPaged = pageBits === 0 || (pageBits >= MIN_PAGE_BITS && pageBits <= MAX_PAGE_BITS);
    if (mark !== CODE_DIRECTORY || !HASHES[type] || hashBytes < MIN_HASH_BYTES || !fits || !isPaged)
      throw new DamageError('invalid');
    this.algorithm = HASHES[type];
    this.identifier = nameAt(bytes, identifierAt);
    this.team = teamAt > 0 ? nameAt(bytes, teamAt) : undefined;
    this.isAdHoc = (flags & AD_HOC) !== 0;
    [this.codeLimit, this.specialSlots, this.hashesAt] = [codeLimit, specialSlots, hashesAt];
    [this.pages, this.hashBytes, this.pageBits] = [pages, hashBytes, pageBits];
  }

  async cdHash(): Promise<string> {
    return (await hashOf(this.algorithm, this.bytes)).slice(0, CDHASH_DIGITS);
  }

  private hashAt(index: number): string {
    const at = this.hashesAt + index * this.hashBytes;
    return hex(this.bytes.subarray(at, at + this.hashBytes));
  }

  usesSlot(slot: number): boolean {
    return slot <= this.specialSlots && /[^0]/.test(this.hashAt(-slot));
  }

  async seals(slot: number, content: Uint8Array): Promise<boolean> {
    return (
      this.usesSlot(slot) && (await hashOf(this.algorithm, content)).startsWith(this.hashAt(-slot))
    );
  }

  async coversPagesOf(file: ByteSource): Promise<boolean> {
    const code = sliceOf(file, { offset: 0, size: this.codeLimit });
    const pageBytes = this.pageBits === 0 ? code.size : 2 ** this.pageBits;
    if (code.size < this.codeLimit || this.pages !== Math.ceil(code.size / pageBytes)) return false;
    let [done, hash] = [0, await beginHash(this.algorithm)];
    let matches = true;
    // A chunk holds a whole number of pages, unless the file is one page.
    for await (const chunk of chunksOf(code)) {
      for (let at = 0; matches && at < chunk.length; at += pageBytes) {
        const piece = chunk.subarray(at, at + pageBytes);
        hash.update(piece);
        done += piece.length;
        if (done % pageBytes !== 0 && done < code.size) continue;
        matches = hash.finish().startsWith(this.hashAt(Math.ceil(done / pageBytes) - 1));
        hash = await beginHash(this.algorithm);
      }
      if (!matches) break;
    }
    hash.finish();
    return matches;
  }
}

export const startsSignature = (bytes: Uint8Array, at = 0): boolean =>
  at + BLOB_HEADER_BYTES <= bytes.length && viewOf(bytes).getUint32(at) === EMBEDDED_SIGNATURE;
