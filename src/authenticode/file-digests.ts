// The digests of the bytes that a PE file's signature covers.
import { beginHash, type Hash } from '../bytes/hash.ts';
import type { Digest } from './algorithms.ts';

/** Offsets from the PE signature. */
const CHECKSUM = 88;
const CERTIFICATE_DIRECTORY = { PE32: 152, 'PE32+': 168 };
const CHECKSUM_BYTES = 4;
const DIRECTORY_BYTES = 8;

type Range = [start: number, end: number];

/** Where in a file its certificate table lies. */
export interface CertificateTable {
  address: number;
  size: number;
}

/** The parts of a program's headers that signing concerns. */
export interface SignedHeaders {
  dos: { e_lfanew: number };
  format: keyof typeof CERTIFICATE_DIRECTORY;
}

/** The two header fields that signing changes, and that the digest therefore skips. */
export function signingFields({ dos, format }: SignedHeaders): {
  checksum: Range;
  directory: Range;
} {
  const checksum = dos.e_lfanew + CHECKSUM;
  const directory = dos.e_lfanew + CERTIFICATE_DIRECTORY[format];
  return {
    checksum: [checksum, checksum + CHECKSUM_BYTES],
    directory: [directory, directory + DIRECTORY_BYTES],
  };
}

/** Hashes every byte of a file but those fields and the certificate table, as chunks go by. */
export class FileDigests {
  private position = 0;

  private constructor(
    private readonly hashers: Map<string, Hash>,
    private readonly covered: Range[],
  ) {}

  static async begin(
    headers: SignedHeaders,
    table: CertificateTable,
    digests: Digest[],
  ): Promise<FileDigests> {
    const hashers = new Map<string, Hash>();
    for (const { name } of digests) hashers.set(name, await beginHash(name));
    const { checksum, directory } = signingFields(headers);
    return new FileDigests(hashers, [
      [0, checksum[0]],
      [checksum[1], directory[0]],
      [directory[1], table.address],
      [table.address + table.size, Infinity],
    ]);
  }

  update(chunk: Uint8Array): void {
    for (const range of this.covered) {
      const [start, end] = range.map((offset) => Math.max(0, offset - this.position));
      const part = chunk.subarray(start, end);
      for (const hasher of this.hashers.values()) hasher.update(part);
    }
    this.position += chunk.length;
  }

  finish(): Map<string, string> {
    return new Map([...this.hashers].map(([name, hasher]) => [name, hasher.finish()]));
  }
}
