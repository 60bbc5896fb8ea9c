// Decides whether one signature is intact, and whether its signer is trusted.
import { isWeak } from './algorithms.ts';
import { contentOf } from './asn1.ts';
import { INDIRECT_DATA, type Authenticode, type SignedKind } from './authenticode.ts';
import { checkChain } from './chain.ts';
import type { Root } from './roots.ts';
import type { SignatureDetail, TimeStamp } from './signature.ts';
import type { FoundSignature } from './found.ts';
import { checkStamp } from './time-stamp.ts';

export interface Circumstances {
  /** What the file is. */
  subject: SignedKind;
  /** The file's Authenticode digests, by algorithm. */
  digests: Map<string, string>;
  roots: Root[];
  /** What shows that the file was changed, other than its digest, as a clause. */
  alteration: string | null;
}

const UNREAD = {
  damaged: ['broken', 'The signature is damaged and cannot be read.'],
  unsupported: ['unchecked', 'The signature is of a kind that Bytelens cannot check.'],
  'too large': ['unchecked', 'The signature is too large to check.'],
} as const;

const CANNOT_CHECK =
  'its signature cannot be checked here: its algorithm is not supported, or this page is not served over HTTPS';

export function doubtingSummary(name: string | undefined, problem: string): string {
  return `The signer ${name ? `claims to be ${name}` : 'is unknown'}, but ${problem}.`;
}

/** Who stands behind a signature that is known to be intact. */
async function vouch(
  { signer, pool, fileDigest, subject }: Authenticode,
  timeStamp: TimeStamp | null,
  { roots, subject: expected }: Circumstances,
): Promise<{ root: string | null; problem: string | null }> {
  if (!signer.cert) return { root: null, problem: 'its certificate is missing' };
  const time = timeStamp?.verified ? new Date(timeStamp.time) : null;
  const chain = await checkChain({ leaf: signer.cert, pool, roots, purpose: 'codeSigning', time });
  if (chain.problem !== null || !time) return chain;
  const weak = [fileDigest, signer.digest].find((digest) => digest && isWeak(digest.name, time));
  if (weak) return { root: null, problem: `it relies on ${weak.name}, which can be forged` };
  return subject === expected ? chain : { root: null, problem: 'it signed another kind of file' };
}

function fault(
  { digestMatches, signatureMatches }: Pick<SignatureDetail, 'digestMatches' | 'signatureMatches'>,
  { signer }: Authenticode,
  alteration: string | null,
): { status: 'broken' | 'unchecked'; problem: string } | null {
  if (alteration) return { status: 'broken', problem: alteration };
  if (signatureMatches === false) {
    return { status: 'broken', problem: 'the signature itself has been altered or forged' };
  }
  if (digestMatches === false) {
    return { status: 'broken', problem: 'the file has been changed since it was signed' };
  }
  if (digestMatches && signatureMatches) return null;
  if (!signer.cert) return { status: 'unchecked', problem: 'its certificate is missing' };
  const isMd5 = signer.digest?.name === 'MD5';
  const problem = isMd5 ? 'it relies on MD5, which can be forged and is not checked' : CANNOT_CHECK;
  return { status: 'unchecked', problem };
}

export async function judge(
  { signature, nested }: FoundSignature,
  circumstances: Circumstances,
): Promise<SignatureDetail> {
  const { digests, roots, alteration } = circumstances;
  if (typeof signature === 'string') {
    const [status, summary] = alteration
      ? (['broken', `The signature cannot be read, and ${alteration}.`] as const)
      : UNREAD[signature];
    const unknown = { signer: null, root: null, digestAlgorithm: null, timeStamp: null };
    const unchecked = { digestMatches: null, signatureMatches: null };
    return { status, trusted: false, summary, nested, ...unknown, ...unchecked };
  }
  const { signer, content, fileDigest, signedDigest, stamp } = signature;
  const matches = {
    digestMatches: fileDigest && digests.get(fileDigest.name) === signedDigest,
    signatureMatches: await signer.signed(contentOf(content), INDIRECT_DATA),
  };
  const timeStamp = stamp && (await checkStamp(stamp, roots));
  const failed = fault(matches, signature, alteration);
  const { root, problem } = failed
    ? { root: null, problem: failed.problem }
    : await vouch(signature, timeStamp, circumstances);
  const name = signer.cert?.name;
  return {
    status: failed?.status ?? 'intact',
    trusted: problem === null,
    summary: problem
      ? doubtingSummary(name, problem)
      : `This file is signed by ${name}, and has not been changed since.`,
    nested,
    signer: (await signer.cert?.facts()) ?? null,
    root,
    digestAlgorithm: fileDigest?.name ?? null,
    ...matches,
    timeStamp,
  };
}
