// The only module that calls hash-wasm. Two things about it need care in a browser:
// - Each hasher has a WebAssembly memory, of which a tab may hold only about 120.
// - Its one-call functions, such as `sha256`, hang for ever once one of them has failed to start.
import {
  createAdler32,
  createCRC32,
  createMD5,
  createSHA1,
  createSHA256,
  createSHA384,
  createSHA512,
  type IDataType,
  type IHasher,
} from 'hash-wasm';

const CREATORS = {
  'Adler-32': createAdler32,
  'CRC-32': createCRC32,
  MD5: createMD5,
  'SHA-1': createSHA1,
  'SHA-256': createSHA256,
  'SHA-384': createSHA384,
  'SHA-512': createSHA512,
};

export type HashName = keyof typeof CREATORS;

export interface Hash {
  update(data: IDataType): void;
  /** The digest in hexadecimal. Call it once: the hasher then serves another caller. */
  finish(): string;
}

const idle: Partial<Record<HashName, IHasher[]>> = {};

let beginNative: ((name: HashName) => Hash | undefined) | undefined;

/** For a host with faster hashes of its own. `begin` gives undefined for one that it lacks. */
export function useNativeHashes(begin: NonNullable<typeof beginNative>): void {
  beginNative = begin;
}

export async function beginHash(name: HashName): Promise<Hash> {
  const native = beginNative?.(name);
  if (native) return native;
  const spares = (idle[name] ??= []);
  const hasher = (spares.pop() ?? (await CREATORS[name]())).init();
  return {
    update: (data) => void hasher.update(data),
    finish() {
      spares.push(hasher);
      return hasher.digest();
    },
  };
}

/** In hexadecimal. A text is hashed as UTF-8. */
export async function hashOf(name: HashName, data: IDataType): Promise<string> {
  const hash = await beginHash(name);
  hash.update(data);
  return hash.finish();
}

/** As the number that a file stores. */
export async function checksumOf(name: 'Adler-32' | 'CRC-32', data: IDataType): Promise<number> {
  return parseInt(await hashOf(name, data), 16);
}
