// A file's hashes from Node's OpenSSL, which is faster than WebAssembly.
import { createHash } from 'node:crypto';
import type { Digester } from '../features/digests.ts';

export function beginNativeDigests(): Digester {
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
