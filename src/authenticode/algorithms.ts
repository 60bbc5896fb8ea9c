// The digests and signature algorithms that can be checked, and which are weak.
import type { BitString, OctetString } from 'asn1js';
import { CryptoEngine, getCrypto, AlgorithmIdentifier, type PublicKeyInfo } from 'pkijs';
import { beginHash, type HashName } from '../bytes/hash.ts';

export interface Digest {
  name: HashName;
  bytes: number;
}

const DIGESTS = new Map<string, Digest>([
  ['1.2.840.113549.2.5', { name: 'MD5', bytes: 16 }],
  ['1.3.14.3.2.26', { name: 'SHA-1', bytes: 20 }],
  ['2.16.840.1.101.3.4.2.1', { name: 'SHA-256', bytes: 32 }],
  ['2.16.840.1.101.3.4.2.2', { name: 'SHA-384', bytes: 48 }],
  ['2.16.840.1.101.3.4.2.3', { name: 'SHA-512', bytes: 64 }],
]);

/** Chosen-prefix collisions of SHA-1, which let one signature fit two files, date from 2020. */
const SHA1_BROKEN = new Date('2020-01-01');

/** Microsoft's old certificates name RSA with SHA-1 by an earlier identifier, which pkijs lacks. */
const SHA1_WITH_RSA = { earlier: '1.3.14.3.2.29', usual: '1.2.840.113549.1.1.5' };

function withUsualIdentifier(algorithm: AlgorithmIdentifier): AlgorithmIdentifier {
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
  const hashers = await Promise.all(digests.map(({ name }) => beginHash(name)));
  for await (const part of parts) for (const hasher of hashers) hasher.update(part);
  return new Map(digests.map(({ name }, i) => [name, hashers[i].finish()]));
}

/** Whether a signature made at `time` over such a digest could have been forged. */
export function isWeak(digest: string, time: Date): boolean {
  return digest === 'MD5' || (digest === 'SHA-1' && time >= SHA1_BROKEN);
}

/** The digest that a certificate's signature algorithm uses, or '' if it is not supported. */
export function digestNameOf(algorithm: AlgorithmIdentifier): string {
  return getCrypto()?.getHashAlgorithm(withUsualIdentifier(algorithm)) ?? '';
}

const keys = new WeakMap<PublicKeyInfo, Map<string, Promise<CryptoKey>>>();

/** Importing a key takes pkijs longer than checking a signature with it. */
class KeyCachingEngine extends CryptoEngine {
  override getPublicKey(...request: Parameters<CryptoEngine['getPublicKey']>): Promise<CryptoKey> {
    const [info, , parameters] = request;
    const imported = keys.get(info) ?? new Map<string, Promise<CryptoKey>>();
    const use = JSON.stringify(parameters);
    keys.set(info, imported.set(use, imported.get(use) ?? super.getPublicKey(...request)));
    return imported.get(use)!;
  }
}

let engine: CryptoEngine | undefined;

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
    const { crypto, subtle } = getCrypto(true);
    if (!subtle) return null;
    engine ??= new KeyCachingEngine({ crypto });
    return await engine.verifyWithPublicKey(
      bytes.slice(),
      signature,
      key,
      withUsualIdentifier(algorithm),
      digest,
    );
  } catch {
    return null;
  }
}
