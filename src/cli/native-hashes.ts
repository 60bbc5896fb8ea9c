// A file's hashes from Node's OpenSSL, which is faster than WebAssembly.
import { createHash } from 'node:crypto';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Digester } from '../features/digests.ts';
import { fuzzyHashesOf, hashesOf, type Hashes } from '../features/hashes.ts';

function nativeDigester(): Digester {
  const [md5, sha1, sha256] = ['md5', 'sha1', 'sha256'].map((name) => createHash(name));
  return {
    update(chunk) {
      for (const hash of [md5, sha1, sha256]) hash.update(chunk);
    },
    finish: () => ({
      md5: md5.digest('hex'),
      sha1: sha1.digest('hex'),
      sha256: sha256.digest('hex'),
    }),
  };
}

export function nativeHashesOf(source: ByteSource, fuzzy = fuzzyHashesOf): Promise<Hashes> {
  return hashesOf(source, fuzzy, nativeDigester());
}
