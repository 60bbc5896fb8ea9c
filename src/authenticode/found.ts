// Collects the signatures that a file stores, each of which may hold more, and counts what else is there.
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Element } from '../bytes/der.ts';
import type { Digest } from './algorithms.ts';
import { sizeOf, TooLargeError, unlessMalformed, firstElement } from './asn1.ts';
import { readAuthenticode, type Authenticode } from './authenticode.ts';
import { MAX_SIGNATURE_BYTES, MAX_SIGNATURES } from './limits.ts';

export interface FoundSignature {
  /** The signature, or why it could not be read. */
  signature: Authenticode | 'damaged' | 'unsupported' | 'too-large';
  nested: boolean;
}

export class FoundSignatures {
  readonly found: FoundSignature[] = [];
  /** Bytes that are neither part of a signature nor zeros of padding. */
  strayBytes = 0;

  /** `size` is the room that the file gives to its signatures. */
  constructor(readonly size: number) {}

  /** The algorithms with which the file must be hashed. */
  get fileDigests(): Digest[] {
    const all = this.found.map(
      ({ signature }) => typeof signature !== 'string' && signature.fileDigest,
    );
    return [...new Set(all.filter((digest) => !!digest))];
  }

  /** Returns how many of the entry's bytes its signature takes. */
  addEntry(bytes: Uint8Array, size: number): number {
    let problem: FoundSignature['signature'] = bytes.length < size ? 'too-large' : 'damaged';
    try {
      const message = unlessMalformed(() => firstElement(bytes));
      if (message) {
        this.addMessage(message, false);
        return sizeOf([message]);
      }
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      problem = 'too-large';
    }
    if (problem === 'too-large' && this.found.length > 0) return 0;
    this.found.push({ signature: problem, nested: false });
    return size;
  }

  private addMessage(message: Element, nested: boolean): void {
    if (this.found.length >= MAX_SIGNATURES) {
      this.strayBytes += sizeOf([message]);
      return;
    }
    const signature = unlessMalformed(() => readAuthenticode(message));
    this.found.push({ signature: signature ?? 'damaged', nested });
    this.strayBytes += signature?.strayBytes ?? 0;
    for (const inner of signature?.inner ?? []) this.addMessage(inner, true);
  }

  addSlack(bytes: Uint8Array, start: number, end: number): void {
    const isPadding = end <= bytes.length && bytes.subarray(start, end).every((byte) => byte === 0);
    if (!isPadding) this.strayBytes += end - start;
  }
}

/** Reads a signature that has a stream or a file to itself. */
export async function readSignatures(source: ByteSource): Promise<FoundSignatures> {
  const signatures = new FoundSignatures(source.size);
  const bytes = await source.read(0, MAX_SIGNATURE_BYTES);
  signatures.addSlack(bytes, signatures.addEntry(bytes, source.size), source.size);
  return signatures;
}
