import type { ByteSource } from '../bytes/byte-source.ts';
import { magic, startsWith, viewOf } from '../bytes/bytes.ts';
import type { Directory } from '../formats/pe/headers.ts';
import { decode, sizeOf, TooLargeError, unlessMalformed, type Asn1 } from './asn1.ts';
import { readAuthenticode, type Authenticode } from './authenticode.ts';
import { MAX_ENTRIES, MAX_SIGNATURE_BYTES, MAX_SIGNATURES } from './limits.ts';

const HEADER_BYTES = 8;
const ALIGNMENT_BYTES = 8;
const REVISIONS = [0x100, 0x200];
const PKCS7 = 2;
const SEQUENCE_HEADER_BYTES = 4;
/** The identifier 1.2.840.113549.1.7.2, with which every such signature starts. */
const SIGNED_DATA = magic('\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02');

export interface Found {
  /** The signature, or why it could not be read. */
  signature: Authenticode | 'damaged' | 'unsupported' | 'too large';
  nested: boolean;
}

export interface Table {
  found: Found[];
  /** Bytes that are neither part of a signature nor zeros of padding. */
  strayBytes: number;
}

/** Reads a certificate table: a list of entries, each a signature that may hold more. */
class TableReader implements Table {
  readonly found: Found[] = [];
  strayBytes = 0;

  /** `bytes` are the start of a table of `size` bytes: all of it, unless it is huge. */
  constructor(bytes: Uint8Array, size: number) {
    const view = viewOf(bytes);
    let at = 0;
    for (let entry = 0; entry < MAX_ENTRIES && at + HEADER_BYTES < bytes.length; entry++) {
      const length = view.getUint32(at, true);
      const fits = HEADER_BYTES < length && at + length <= size;
      if (!fits || !REVISIONS.includes(view.getUint16(at + 4, true))) break;
      if (view.getUint16(at + 6, true) !== PKCS7) {
        // Relabelling an Authenticode signature must not turn a broken one into an unchecked one.
        const relabelled = startsWith(
          bytes,
          SIGNED_DATA,
          at + HEADER_BYTES + SEQUENCE_HEADER_BYTES,
        );
        const signature = relabelled ? 'damaged' : 'unsupported';
        if (entry === 0) this.found.push({ signature, nested: false });
        break;
      }
      const start = at + HEADER_BYTES;
      const used = this.addEntry(bytes.subarray(start, at + length), length - HEADER_BYTES);
      at = Math.min(size, at + Math.ceil(length / ALIGNMENT_BYTES) * ALIGNMENT_BYTES);
      this.addSlack(bytes, start + used, at);
    }
    if (this.found.length === 0) this.found.push({ signature: 'damaged', nested: false });
    else if (at > 0) this.addSlack(bytes, at, size);
  }

  /** Returns how many of the entry's bytes its signature takes. */
  private addEntry(bytes: Uint8Array, size: number): number {
    let problem: Found['signature'] = bytes.length < size ? 'too large' : 'damaged';
    try {
      const message = unlessMalformed(() => decode(bytes));
      if (message) {
        this.addMessage(message, false);
        return sizeOf([message]);
      }
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      problem = 'too large';
    }
    if (problem === 'too large' && this.found.length > 0) return 0;
    this.found.push({ signature: problem, nested: false });
    return size;
  }

  private addMessage(message: Asn1, nested: boolean): void {
    if (this.found.length >= MAX_SIGNATURES) {
      this.strayBytes += sizeOf([message]);
      return;
    }
    const signature = unlessMalformed(() => readAuthenticode(message));
    this.found.push({ signature: signature ?? 'damaged', nested });
    this.strayBytes += signature?.strayBytes ?? 0;
    for (const inner of signature?.inner ?? []) this.addMessage(inner, true);
  }

  private addSlack(bytes: Uint8Array, start: number, end: number): void {
    const isPadding = end <= bytes.length && bytes.subarray(start, end).every((byte) => byte === 0);
    if (!isPadding) this.strayBytes += end - start;
  }
}

export async function readTable(source: ByteSource, { address, size }: Directory): Promise<Table> {
  const held = Math.min(size, source.size - address);
  return new TableReader(await source.read(address, Math.min(held, MAX_SIGNATURE_BYTES)), held);
}
