// PDF's standard security handler, revisions 2 to 6 (ISO 32000-2, 7.6).
import { cbc } from '@noble/ciphers/aes.js';
import { equalBytes } from '@noble/ciphers/utils.js';
import { md5 } from '@noble/hashes/legacy.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { magic } from '../../bytes/bytes.ts';
import { rc4 } from '../../bytes/rc4.ts';
import { passwordForms } from './password.ts';
import { Dictionary, type Value } from './syntax.ts';

export type Decrypt = (
  bytes: Uint8Array,
  kind: 'StmF' | 'StrF',
  id: number,
  generation: number,
) => Uint8Array;

interface Lock {
  revision: number;
  keyBytes: number;
  bytes(name: string): Uint8Array;
  /** What is hashed after the password and the owner's entry. */
  context: Uint8Array;
}

const PADDING = hexToBytes('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a');
const RAW = { disablePadding: true };
const NOTHING = new Uint8Array();

function aes(key: Uint8Array, bytes: Uint8Array): Uint8Array {
  if (bytes.length < 32 || key.length % 16 > 0) return NOTHING;
  const plain = cbc(key, bytes.slice(0, 16), RAW).decrypt(bytes.slice(16, bytes.length & ~15));
  return plain.subarray(0, plain.length - Math.min(16, plain.at(-1)!));
}

function oldKey(
  { revision, keyBytes, bytes, context }: Lock,
  password: Uint8Array,
): Uint8Array | null {
  const padded = concatBytes(password, PADDING).subarray(0, 32);
  let key = md5(concatBytes(padded, bytes('O').subarray(0, 32), context)).subarray(0, keyBytes);
  if (revision === 2) return equalBytes(rc4(key, PADDING), bytes('U').subarray(0, 32)) ? key : null;
  for (let round = 0; round < 50; round++) key = md5(key).subarray(0, keyBytes);
  let proof: Uint8Array = md5(concatBytes(PADDING, bytes('ID')));
  for (let round = 0; round < 20; round++)
    proof = rc4(
      key.map((byte) => byte ^ round),
      proof,
    );
  return equalBytes(proof, bytes('U').subarray(0, 16)) ? key : null;
}

function newKey({ revision, bytes }: Lock, text: string): Uint8Array | null {
  const [password, user] = [new TextEncoder().encode(text).subarray(0, 127), bytes('U')];
  function hash(salt: Uint8Array): Uint8Array {
    let key: Uint8Array = sha256(concatBytes(password, salt));
    for (let round = 0, last = 0; revision > 5 && (round < 64 || last > round - 32); round++) {
      const repeated = concatBytes(...Array<Uint8Array>(64).fill(concatBytes(password, key)));
      const mixed = cbc(key.slice(0, 16), key.slice(16, 32), RAW).encrypt(repeated);
      const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
      [key, last] = [[sha256, sha384, sha512][choice](mixed), mixed.at(-1)!];
    }
    return key.slice(0, 32);
  }
  if (bytes('UE').length < 32 || !equalBytes(hash(user.subarray(32, 40)), user.subarray(0, 32))) {
    return null;
  }
  return cbc(hash(user.subarray(40, 48)), new Uint8Array(16), RAW).decrypt(
    bytes('UE').slice(0, 32),
  );
}

/** Null if neither the empty password nor any of these is the one that opens it. */
export function unlock(
  get: (name: string, from?: Value) => Value,
  fileId: Value,
  passwords: string[],
): Decrypt | null {
  const [version, revision] = [Number(get('V')), Number(get('R'))];
  const hidesMetadata = revision < 4 || get('EncryptMetadata') !== false;
  const bits = version >= 4 ? 128 : version === 1 ? 40 : Number(get('Length')) || 40;
  const bytes = (name: string): Uint8Array => {
    const value = name === 'ID' ? fileId : get(name);
    return value instanceof Uint8Array ? value : NOTHING;
  };
  const permissions = new Uint8Array(Uint32Array.of(Number(get('P'))).buffer);
  const context = concatBytes(
    permissions,
    bytes('ID'),
    magic(hidesMetadata ? '' : '\xff'.repeat(4)),
  );
  const lock = { revision, keyBytes: Math.max(5, Math.min(16, bits >> 3)), bytes, context };
  let found: Uint8Array | null = null;
  for (const password of ['', ...passwords]) {
    if (revision >= 5) found ??= newKey(lock, password);
    else for (const form of passwordForms(password)) found ??= oldKey(lock, form);
  }
  const key = found;
  if (!key) return null;

  const methodOf = (kind: string): Value => {
    const filter = get(String(get(kind)), get('CF'));
    return version < 4 ? 'V2' : filter instanceof Dictionary ? get('CFM', filter) : null;
  };
  const methods = { StmF: methodOf('StmF'), StrF: methodOf('StrF') };
  return (data, kind, id, generation) => {
    const method = methods[kind];
    if (method === 'AESV3') return aes(key, data);
    if (method !== 'V2' && method !== 'AESV2') return data;
    const place = Uint8Array.of(id, id >> 8, id >> 16, generation, generation >> 8);
    const seed = concatBytes(key, place, magic(method === 'V2' ? '' : 'sAlT'));
    return (method === 'V2' ? rc4 : aes)(md5(seed).slice(0, key.length + 5), data);
  };
}
