// The digests and signature algorithms that can be checked, and which are weak.
import type { BitString, OctetString } from 'asn1js';
import {
  createMD5,
  createSHA1,
  createSHA256,
  createSHA384,
  createSHA512,
  md5,
  sha1,
  sha256,
  sha384,
  sha512,
  type IHasher,
} from 'hash-wasm';
import { getCrypto, AlgorithmIdentifier, type PublicKeyInfo } from 'pkijs';

export interface Digest {
  name: string;
  bytes: number;
  /** In hexadecimal. */
  of(bytes: Uint8Array): Promise<string>;
  begin(): Promise<IHasher>;
}

const DIGESTS = new Map<string, Digest>([
  ['1.2.840.113549.2.5', { name: 'MD5', bytes: 16, of: md5, begin: createMD5 }],
  ['1.3.14.3.2.26', { name: 'SHA-1', bytes: 20, of: sha1, begin: createSHA1 }],
  ['2.16.840.1.101.3.4.2.1', { name: 'SHA-256', bytes: 32, of: sha256, begin: createSHA256 }],
  ['2.16.840.1.101.3.4.2.2', { name: 'SHA-384', bytes: 48, of: sha384, begin: createSHA384 }],
  ['2.16.840.1.101.3.4.2.3', { name: 'SHA-512', bytes: 64, of: sha512, begin: createSHA512 }],
]);

/** Chosen-prefix collisions of SHA-1, which let one signature fit two files, date from 2020. */
const SHA1_BROKEN = new Date('2020-01-01');

/** Microsoft's old certificates name RSA with SHA-1 by an earlier identifier, which pkijs lacks. */
const SHA1_WITH_RSA = { earlier: '1.3.14.3.2.29', usual: '1.2.840.113549.1.1.5' };

function byUsualName(algorithm: AlgorithmIdentifier): AlgorithmIdentifier {
  if (algorithm.algorithmId !== SHA1_WITH_RSA.earlier) return algorithm;
  return new AlgorithmIdentifier({ algorithmId: SHA1_WITH_RSA.usual });
}

export function digestBy(identifier: string): Digest | null {
  return DIGESTS.get(identifier) ?? null;
}

export function digestOfSize(size: number): Digest | undefined {
  return [...DIGESTS.values()].find(({ bytes }) => bytes === size);
}

/** The digests of `parts` in a row, in hexadecimal and by algorithm. */
export async function hashAll(
  parts: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  digests: Digest[],
): Promise<Map<string, string>> {
  const hashers = await Promise.all(digests.map((digest) => digest.begin()));
  for await (const part of parts) for (const hasher of hashers) hasher.update(part);
  return new Map(digests.map(({ name }, i) => [name, hashers[i].digest()]));
}

/** Whether a signature made at `time` over such a digest could have been forged. */
export function isWeak(digest: string, time: Date): boolean {
  return digest === 'MD5' || (digest === 'SHA-1' && time >= SHA1_BROKEN);
}

/** The digest that a certificate's signature algorithm uses, or '' if it is not supported. */
export function digestNameOf(algorithm: AlgorithmIdentifier): string {
  return getCrypto()?.getHashAlgorithm(byUsualName(algorithm)) ?? '';
}

export interface SignedBytes {
  bytes: Uint8Array;
  signature: BitString | OctetString;
  algorithm: AlgorithmIdentifier;
  digest: string;
}

/** Null where WebCrypto lacks the algorithm, or is itself missing, as on a plain-HTTP host. */
export async function isSignedWith(
  key: PublicKeyInfo,
  { bytes, signature, algorithm, digest }: SignedBytes,
): Promise<boolean | null> {
  try {
    const engine = getCrypto(true);
    return await engine.verifyWithPublicKey(
      bytes.slice(),
      signature,
      key,
      byUsualName(algorithm),
      digest,
    );
  } catch {
    return null;
  }
}
