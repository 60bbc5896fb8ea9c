// Small reads of a file's structures.
import type { ByteSource } from './byte-source.ts';
import { KIB, MIB } from '../common/sizes.ts';
import { DamageError } from './damage.ts';

export const MAX_NAME_BYTES = 512;
export const MAX_TABLE_BYTES = 16 * MIB;
const PAGE_BYTES = 16 * KIB;
/** A browser takes a millisecond for each read, so a table that needs more is read in long runs. */
const SINGLE_READS = 24;
const RUN_BYTES = 32 * PAGE_BYTES;
export const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

export function textUpToZero(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return utf8.decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** A promise only where the file has to be read. Waiting for each of a million names adds up. */
export type Soon<T> = T | Promise<T>;

/** Takes what it wants from `page`, which ends early where the file does. */
export type Cut<T> = (page: Uint8Array, start: number, length: number) => T;

const cutBytes: Cut<Uint8Array> = (page, start, length) => page.subarray(start, start + length);

const cutView: Cut<DataView> = (page, start, length) => {
  if (start + length > page.length) throw new DamageError('past-the-end');
  return new DataView(page.buffer, page.byteOffset + start, length);
};

const cutText: Cut<string> = (page, start, most) => {
  const bytes = cutBytes(page, start, most);
  if (bytes.length < most && !bytes.includes(0)) throw new DamageError('past-the-end');
  return textUpToZero(bytes);
};

/** Bounds-checked small reads through a page cache whose size a file cannot inflate. */
export class Reader {
  private readonly pages = new Map<number, Uint8Array>();

  constructor(private readonly source: ByteSource) {}

  /** Up to `length` bytes: fewer where the file ends. */
  bytes(offset: number, length: number): Soon<Uint8Array> {
    return this.lookUp(offset, length, cutBytes);
  }

  view(offset: number, length: number): Soon<DataView> {
    return this.lookUp(offset, length, cutView);
  }

  text(offset: number): Soon<string> {
    return this.lookUp(offset, MAX_NAME_BYTES, cutText);
  }

  lookUp<T>(offset: number, length: number, cut: Cut<T>): Soon<T> {
    if (offset >= this.source.size) return cut(new Uint8Array(), 0, length);
    if (length > MAX_NAME_BYTES) {
      return this.source.read(offset, length).then((bytes) => cut(bytes, 0, length));
    }
    const start = offset % PAGE_BYTES;
    const page = this.pages.get(offset - start);
    if (page) return cut(page, start, length);
    return this.loadPage(offset - start).then((loaded) => cut(loaded, start, length));
  }

  private async loadPage(offset: number): Promise<Uint8Array> {
    if (this.pages.size * PAGE_BYTES >= MAX_TABLE_BYTES) {
      throw new DamageError('too-large');
    }
    const length = this.pages.size < SINGLE_READS ? PAGE_BYTES : RUN_BYTES;
    const start = offset - (offset % length);
    // Pages overlap, so that no small read spans two.
    const run = await this.source.read(start, length + MAX_NAME_BYTES);
    for (let at = 0; at < length; at += PAGE_BYTES) {
      this.pages.set(start + at, run.subarray(at, at + PAGE_BYTES + MAX_NAME_BYTES));
    }
    return this.pages.get(offset)!;
  }
}
