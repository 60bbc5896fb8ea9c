// MD5, SHA-1 and SHA-256 of a stream.
import { beginHash } from '../bytes/hash.ts';

export interface Digests {
  md5: string;
  sha1: string;
  sha256: string;
}

interface Digester {
  update(chunk: Uint8Array): void;
  finish(): Digests;
}

export async function beginDigests(): Promise<Digester> {
  const hashes = await Promise.all([beginHash('MD5'), beginHash('SHA-1'), beginHash('SHA-256')]);
  return {
    update: (chunk) => hashes.forEach((hash) => hash.update(chunk)),
    finish() {
      const [md5, sha1, sha256] = hashes.map((hash) => hash.finish());
      return { md5, sha1, sha256 };
    },
  };
}
