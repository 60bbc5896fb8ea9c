// Opens a password-protected .docx, .xlsx or .pptx ([MS-OFFCRYPTO], standard and agile).
import { cbc, ecb } from '@noble/ciphers/aes.js';
import { equalBytes } from '@noble/ciphers/utils.js';
import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { fromBase64 } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { decodeText } from '../../bytes/text.ts';
import { parseXml, type Attributes } from '../document/xml.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { MAX_PASSWORD_ROUNDS } from './limits.ts';

type Hash = (bytes: Uint8Array) => Uint8Array;
/** Null for a wrong password. */
type Opener = (password: string, data: Uint8Array) => Uint8Array | null;

/** Excel tries this by itself, so such a workbook opens with no question asked. */
export const DEFAULT_PASSWORD = 'VelvetSweatshop';
const HASHES = new Map<string, Hash>(
  Object.entries({ SHA1: sha1, SHA256: sha256, SHA384: sha384, SHA512: sha512 }),
);
const RAW = { disablePadding: true };
const [BLOCK_BYTES, SEGMENT_BYTES, STANDARD_ROUNDS] = [16, 4096, 50_000];
const KEY_BITS = [128, 192, 256];

export const counter = (value: number): Uint8Array => new Uint8Array(Uint32Array.of(value).buffer);
export const passwordBytes = (password: string): Uint8Array =>
  new Uint8Array(Uint16Array.from(password.split(''), (unit) => unit.charCodeAt(0)).buffer);
const wholeBlocks = (bytes: Uint8Array): Uint8Array =>
  bytes.slice(0, bytes.length - (bytes.length % BLOCK_BYTES));

function stretch(hash: Hash, salt: Uint8Array, password: string, rounds: number): Uint8Array {
  let digest = hash(concatBytes(salt, passwordBytes(password)));
  const input = new Uint8Array(4 + digest.length);
  const view = new DataView(input.buffer);
  for (let round = 0; round < rounds; round++) {
    view.setUint32(0, round, true);
    input.set(digest, 4);
    digest = hash(input);
  }
  return digest;
}

function standard(info: Cursor): Opener {
  const header = new Cursor(info.bytes(info.uint32()), 16);
  const keyBits = header.uint32();
  if (!KEY_BITS.includes(keyBits)) throw new DamageError('unknown-encryption');
  const [salt, verifier, , proof] = [
    info.bytes(info.uint32()),
    info.bytes(16),
    info.uint32(),
    info.bytes(32),
  ];
  return (password, data) => {
    const seed = sha1(concatBytes(stretch(sha1, salt, password, STANDARD_ROUNDS), counter(0)));
    const halves = [0x36, 0x5c].map((pad) => sha1(new Uint8Array(64).map((_, i) => pad ^ seed[i])));
    const key = concatBytes(...halves).slice(0, keyBits / 8);
    const open = (bytes: Uint8Array): Uint8Array => ecb(key, RAW).decrypt(wholeBlocks(bytes));
    return equalBytes(sha1(open(verifier)), open(proof).subarray(0, 20)) ? open(data) : null;
  };
}

function agile(xml: string): Opener {
  const found: Attributes[] = [];
  parseXml(xml, { onTag: (_, tag) => void (tag.saltValue && found.push(tag)) });
  const [content = {}, lock = {}] = found;
  const [contentHash, hash] = [content, lock].map((one) => HASHES.get(one.hashAlgorithm ?? ''));
  const rounds = Number(lock.spinCount);
  const isKnown = [content, lock].every(
    (one) => one.cipherAlgorithm === 'AES' && KEY_BITS.includes(Number(one.keyBits)),
  );
  if (!hash || !contentHash || !isKnown || !(rounds <= MAX_PASSWORD_ROUNDS)) {
    throw new DamageError('unknown-encryption');
  }
  const decoded = (text = ''): Uint8Array => {
    if (!/^[A-Za-z\d+/]{22,512}={0,2}$/.test(text) || text.length % 4 > 0)
      throw new DamageError('unknown-encryption');
    return fromBase64(text);
  };
  const sized = (bytes: Uint8Array, length: number): Uint8Array =>
    Uint8Array.from({ length }, (_, i) => bytes[i] ?? 0x36);
  const [salt, contentSalt] = [decoded(lock.saltValue), decoded(content.saltValue)];
  return (password, data) => {
    const digest = stretch(hash, salt, password, rounds);
    const open = (label: string, text?: string): Uint8Array => {
      const key = sized(hash(concatBytes(digest, hexToBytes(label))), Number(lock.keyBits) / 8);
      return cbc(key, sized(salt, BLOCK_BYTES), RAW).decrypt(wholeBlocks(decoded(text)));
    };
    const expected = hash(open('fea7d2763b4b9e79', lock.encryptedVerifierHashInput));
    const proof = open('d7aa0f6d3061344e', lock.encryptedVerifierHashValue);
    if (!equalBytes(expected, proof.subarray(0, expected.length))) return null;
    const key = sized(
      open('146e0be7abacd0d6', lock.encryptedKeyValue),
      Number(content.keyBits) / 8,
    );
    const plain = wholeBlocks(data);
    for (let at = 0; at < plain.length; at += SEGMENT_BYTES) {
      const start = sized(contentHash(concatBytes(contentSalt, counter(at / SEGMENT_BYTES))), 16);
      plain.set(cbc(key, start, RAW).decrypt(plain.slice(at, at + SEGMENT_BYTES)), at);
    }
    return plain;
  };
}

/** The zip inside, or null if no password fits. */
export function decryptPackage(
  info: Uint8Array,
  encrypted: Uint8Array,
  passwords: string[],
): Uint8Array | null {
  const fields = new Cursor(info, 2);
  const [minorVersion] = [fields.uint16(), fields.uint32()];
  const open = minorVersion === 4 ? agile(decodeText(info.subarray(8))) : standard(fields);
  for (const password of new Set([...passwords, DEFAULT_PASSWORD])) {
    const plain = open(password, encrypted.subarray(8));
    if (plain) return plain.subarray(0, new Cursor(encrypted).uint32());
  }
  return null;
}
