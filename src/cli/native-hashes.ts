// Importing this makes a thread use Node's OpenSSL for hashes, which is faster than WebAssembly.
import { createHash } from 'node:crypto';
import { useNativeHashes } from '../bytes/hash.ts';

useNativeHashes((name) => {
  if (name === 'CRC-32' || name === 'Adler-32') return undefined;
  const hash = createHash(name.replace('-', ''));
  return {
    update: (data) => void hash.update(data),
    finish: () => hash.digest('hex'),
  };
});
