// Finds the key to an encrypted Inno Setup installer among the passwords that the user gave.
import { xchacha20 } from '@noble/ciphers/chacha.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2Async } from '@noble/hashes/pbkdf2.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { hex, magic, viewOf } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { rc4 } from '../../bytes/rc4.ts';
import { MAX_KEY_ITERATIONS } from '../bundles/limits.ts';
import type { Layout } from './layouts.ts';

export const RC4_SALT_BYTES = 8;
const RC4_DISCARDED_BYTES = 1000;
/** What stands in a nonce, in place of a disk's number, for the parts that are not files. */
export const [PASSWORD_TEST, FIRST_BLOCK, SECOND_BLOCK] = [-1, -2, -3];

/** Decrypts the chunk at that offset, into a new array. With RC4, the bytes start with a salt. */
export type Decrypt = (bytes: Uint8Array, chunkAt: number, disk?: number) => Promise<Uint8Array>;
/** Null for a wrong password. */
export type Lock = (password: string) => Promise<Decrypt | null>;

function encode(password: string, isUnicode: boolean): Uint8Array<ArrayBuffer> {
  const units = password.split('').map((unit) => unit.charCodeAt(0));
  return Uint8Array.from(isUnicode ? units.flatMap((unit) => [unit, unit >> 8]) : units);
}

/** Before 6.4. `fields` are the password's hash and its salt. */
function rc4Lock(fields: Uint8Array, isUnicode: boolean): Lock {
  return async (text) => {
    const password = encode(text, isUnicode);
    const hash = sha1(concatBytes(magic('PasswordCheckHash'), fields.subarray(20, 28), password));
    if (hex(hash) !== hex(fields.subarray(0, 20))) return null;
    return async (bytes) =>
      rc4(
        sha1(concatBytes(bytes.subarray(0, RC4_SALT_BYTES), password)),
        bytes.subarray(RC4_SALT_BYTES),
        RC4_DISCARDED_BYTES,
      );
  };
}

/** `fields` are a salt, a count of iterations and a nonce. `test` is four zeros, encrypted. */
export function xchachaLock(fields: Uint8Array, test: Uint8Array): Lock {
  return async (text) => {
    const [salt, iterations] = [fields.slice(0, 16), viewOf(fields).getUint32(16, true)];
    if (iterations === 0 || iterations > MAX_KEY_ITERATIONS) {
      throw new DamageError('too-large');
    }
    const key = await pbkdf2Async(sha256, encode(text, true), salt, { c: iterations, dkLen: 32 });
    const decrypt: Decrypt = async (bytes, chunkAt, disk = 0) => {
      const nonce = fields.slice(20, 44);
      const view = viewOf(nonce);
      view.setBigUint64(0, view.getBigUint64(0, true) ^ BigInt(chunkAt), true);
      view.setInt32(8, view.getInt32(8, true) ^ disk, true);
      return xchacha20(key, nonce, bytes);
    };
    return (await decrypt(test, 0, PASSWORD_TEST)).some(Boolean) ? null : decrypt;
  };
}

/** For the versions that keep the password's fields in the header. */
export function lockInHeader(fixed: Uint8Array, { cipher, passwordAt, isUnicode }: Layout): Lock {
  const fields = fixed.subarray(passwordAt!);
  return cipher === 'rc4'
    ? rc4Lock(fields, isUnicode)
    : xchachaLock(fields.subarray(4), fields.subarray(0, 4));
}

export async function unlock(lock: Lock, passwords: string[]): Promise<Decrypt | null> {
  for (const password of passwords.filter(Boolean)) {
    const decrypt = await lock(password);
    if (decrypt) return decrypt;
  }
  return null;
}
