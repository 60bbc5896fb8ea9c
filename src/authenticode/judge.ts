// Decides whether one signature is intact, and whether its signer is trusted.
import { isWeak } from './algorithms.ts';
import { INDIRECT_DATA, type Authenticode, type SignedKind } from './authenticode.ts';
import { checkChain, type ChainAnswer } from './chain.ts';
import type { Root } from './roots.ts';
import type { SignatureDetail, SignatureFault, TimeStamp } from './signature.ts';
import type { FoundSignature } from './found.ts';
import { checkStamp } from './time-stamp.ts';

export interface Circumstances {
  /** What the file is. */
  subject: SignedKind;
  /** The file's Authenticode digests, by algorithm. */
  digests: Map<string, string>;
  roots: Root[];
  /** What shows that the file was changed, other than its digest. */
  alteration: SignatureFault | null;
}

/** The detail of a signature that tells nothing of its signer or its digest. */
export function unreadDetail(
  status: SignatureDetail['status'],
  fault: SignatureFault,
): SignatureDetail {
  return {
    status,
    trusted: false,
    fault,
    nested: false,
    signer: null,
    root: null,
    digestAlgorithm: null,
    timeStamp: null,
    digestMatches: null,
    signatureMatches: null,
  };
}

/** Checks the signer of a signature that is known to be intact. */
async function checkSigner(
  { signer, pool, fileDigest, subject }: Authenticode,
  timeStamp: TimeStamp | null,
  { roots, subject: expected }: Circumstances,
): Promise<ChainAnswer> {
  if (!signer.cert) return { root: null, fault: { code: 'certificate-missing' } };
  const time = timeStamp?.verified ? new Date(timeStamp.time) : null;
  const chain = await checkChain({ leaf: signer.cert, pool, roots, purpose: 'codeSigning', time });
  if (chain.fault || !time) return chain;
  const weak = [fileDigest, signer.digest].find((digest) => digest && isWeak(digest.name, time));
  if (weak) return { root: null, fault: { code: 'weak-digest', digest: weak.name } };
  return subject === expected ? chain : { root: null, fault: { code: 'wrong-file-type' } };
}

function checkIntegrity(
  { digestMatches, signatureMatches }: Pick<SignatureDetail, 'digestMatches' | 'signatureMatches'>,
  { signer }: Authenticode,
  alteration: SignatureFault | null,
): { status: 'broken' | 'unchecked'; fault: SignatureFault } | null {
  if (alteration) return { status: 'broken', fault: alteration };
  if (signatureMatches === false) return { status: 'broken', fault: { code: 'signature-changed' } };
  if (digestMatches === false) return { status: 'broken', fault: { code: 'file-changed' } };
  if (digestMatches && signatureMatches) return null;
  if (!signer.cert) return { status: 'unchecked', fault: { code: 'certificate-missing' } };
  const code = signer.digest?.name === 'MD5' ? 'md5-unchecked' : 'algorithm-unavailable';
  return { status: 'unchecked', fault: { code } };
}

export async function judge(
  { signature, nested }: FoundSignature,
  circumstances: Circumstances,
): Promise<SignatureDetail> {
  const { digests, roots, alteration } = circumstances;
  if (typeof signature === 'string') {
    const status = alteration || signature === 'damaged' ? 'broken' : 'unchecked';
    const fault: SignatureFault = alteration ?? { code: `signature-${signature}` };
    return { ...unreadDetail(status, fault), nested };
  }
  const { signer, content, fileDigest, signedDigest, stamp } = signature;
  const matches = {
    digestMatches: fileDigest && digests.get(fileDigest.name) === signedDigest,
    signatureMatches: await signer.signed(content.content, INDIRECT_DATA),
  };
  const timeStamp = stamp && (await checkStamp(stamp, roots));
  const failed = checkIntegrity(matches, signature, alteration);
  const { root, fault } = failed
    ? { root: null, fault: failed.fault }
    : await checkSigner(signature, timeStamp, circumstances);
  return {
    status: failed?.status ?? 'intact',
    trusted: fault === null,
    fault,
    nested,
    signer: (await signer.cert?.facts()) ?? null,
    root,
    digestAlgorithm: fileDigest?.name ?? null,
    ...matches,
    timeStamp,
  };
}
