import type { ByteSource } from '../byte-source.ts';
import { formatSize } from '../format.ts';
import { MAX_NAME_BYTES, MAX_TABLE_BYTES } from './limits.ts';

const PAGE_BYTES = 16 * 1024;
const decoder = new TextDecoder();

/** A structure that cannot be read. The message completes a sentence that starts with its name. */
export class DamageError extends Error {}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function textUpToZero(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decoder.decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Bounds-checked small reads through a page cache whose size a file cannot inflate. */
export class Reader {
  private readonly pages = new Map<number, Uint8Array>();

  constructor(private readonly source: ByteSource) {}

  /** Up to `length` bytes: fewer where the file ends. */
  async bytes(offset: number, length: number): Promise<Uint8Array> {
    if (offset >= this.source.size) return new Uint8Array();
    if (length > MAX_NAME_BYTES) return this.source.read(offset, length);
    const start = offset % PAGE_BYTES;
    const page = this.pages.get(offset - start) ?? (await this.loadPage(offset - start));
    return page.subarray(start, start + length);
  }

  async view(offset: number, length: number): Promise<DataView> {
    const bytes = await this.bytes(offset, length);
    if (bytes.length < length) throw new DamageError('runs past the end of the file');
    return viewOf(bytes);
  }

  async text(offset: number): Promise<string> {
    const bytes = await this.bytes(offset, MAX_NAME_BYTES);
    if (bytes.length < MAX_NAME_BYTES && !bytes.includes(0)) {
      throw new DamageError('runs past the end of the file');
    }
    return textUpToZero(bytes);
  }

  private async loadPage(offset: number): Promise<Uint8Array> {
    if (this.pages.size * PAGE_BYTES >= MAX_TABLE_BYTES) {
      throw new DamageError(`is spread over more than ${formatSize(MAX_TABLE_BYTES)}`);
    }
    // Pages overlap, so that no small read spans two.
    const page = await this.source.read(offset, PAGE_BYTES + MAX_NAME_BYTES);
    this.pages.set(offset, page);
    return page;
  }
}
