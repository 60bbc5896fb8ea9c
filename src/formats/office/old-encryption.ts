// Opens the RC4 encryption of .xls and .doc files, in both its forms ([MS-OFFCRYPTO] 2.3.5, 2.3.6).
import { equalBytes } from '@noble/ciphers/utils.js';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { rc4 } from '../../bytes/rc4.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { counter, DEFAULT_PASSWORD, passwordBytes } from './encryption.ts';
import type { Cursor } from '../../bytes/cursor.ts';

/** The cipher starts afresh, with a key of its own, for each block of a stream. */
type Keys = (block: number) => Uint8Array;

interface Lock {
  hash(bytes: Uint8Array): Uint8Array;
  /** Sixteen random bytes and their hash, encrypted. */
  verifier: Uint8Array;
  keysFor(password: Uint8Array): Keys;
}

function binaryLock(header: Cursor): Lock {
  const salt = header.bytes(16);
  return {
    hash: md5,
    verifier: header.bytes(32),
    keysFor(password) {
      const salted = concatBytes(md5(password).subarray(0, 5), salt);
      const seed = md5(concatBytes(...Array<Uint8Array>(16).fill(salted))).subarray(0, 5);
      return (block) => md5(concatBytes(seed, counter(block)));
    },
  };
}

function cryptoApiLock(header: Cursor): Lock {
  header.skip(4);
  const end = header.uint32() + header.offset;
  header.skip(16);
  const keyBytes = Math.max(5, Math.min(16, header.uint32() >> 3));
  header.offset = end;
  const [salt, random] = [header.bytes(header.uint32()), header.bytes(16), header.uint32()];
  return {
    hash: sha1,
    verifier: concatBytes(random, header.bytes(20)),
    keysFor(password) {
      const seed = sha1(concatBytes(salt, password));
      // A key of 40 bits is filled up with zeros.
      const filler = new Uint8Array(keyBytes === 5 ? 11 : 0);
      return (block) =>
        concatBytes(sha1(concatBytes(seed, counter(block))).subarray(0, keyBytes), filler);
    },
  };
}

/** Decrypts a whole stream. Null, with a gap, if no password fits. */
export function unlockStreams(
  header: Cursor,
  blockBytes: number,
  survey: DocumentSurvey,
): ((stream: Uint8Array) => Uint8Array) | null {
  const [, minorVersion] = [header.uint16(), header.uint16()];
  const { hash, verifier, keysFor } =
    minorVersion === 1 ? binaryLock(header) : cryptoApiLock(header);
  const keys = [DEFAULT_PASSWORD, ...survey.passwords]
    .map((password) => keysFor(passwordBytes(password)))
    .find((candidate) => {
      const plain = rc4(candidate(0), verifier);
      return equalBytes(hash(plain.subarray(0, 16)), plain.subarray(16));
    });
  if (!keys) {
    survey.addGap({ code: 'locked' });
    return null;
  }
  return (stream) => {
    survey.admit(stream.length);
    const plain = new Uint8Array(stream.length);
    for (let at = 0; at < stream.length; at += blockBytes) {
      plain.set(rc4(keys(at / blockBytes), stream.subarray(at, at + blockBytes)), at);
    }
    return plain;
  };
}
