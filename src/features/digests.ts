// MD5, SHA-1 and SHA-256 of a stream.
import { createMD5, createSHA1, createSHA256, type IHasher } from 'hash-wasm';

export interface Digests {
  md5: string;
  sha1: string;
  sha256: string;
}

export interface Digester {
  update(chunk: Uint8Array): void;
  finish(): Digests;
}

/** Kept for the next file, as making them takes longer than hashing a small one. */
const idle: IHasher[][] = [];

export async function beginDigests(): Promise<Digester> {
  const hashers = idle.pop() ?? (await Promise.all([createMD5(), createSHA1(), createSHA256()]));
  for (const hasher of hashers) hasher.init();
  return {
    update: (chunk) => hashers.forEach((hasher) => hasher.update(chunk)),
    finish() {
      const [md5, sha1, sha256] = hashers.map((hasher) => hasher.digest());
      idle.push(hashers);
      return { md5, sha1, sha256 };
    },
  };
}
