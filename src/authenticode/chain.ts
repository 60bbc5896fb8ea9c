// Searches for a chain from a certificate to a pinned root.
import { digestNameOf, isSignedWith, isWeak } from './algorithms.ts';
import { KEY_USAGE, type Cert } from './certificate.ts';
import { MAX_CHAIN_LENGTH, MAX_CHAIN_STEPS } from './limits.ts';
import type { Purpose, Root } from './roots.ts';

const PURPOSES: Record<Purpose, { identifier: string; words: string; keyUsage: number }> = {
  codeSigning: {
    identifier: '1.3.6.1.5.5.7.3.3',
    words: 'signing programs',
    keyUsage: KEY_USAGE.digitalSignature,
  },
  timeStamping: {
    identifier: '1.3.6.1.5.5.7.3.8',
    words: 'time stamps',
    keyUsage: KEY_USAGE.digitalSignature | KEY_USAGE.nonRepudiation,
  },
};
const ANY_PURPOSE = '2.5.29.37.0';
/** Signatures by such a certificate expire with it, so only a clock could vouch for them. */
const LIFETIME_SIGNING = '1.3.6.1.4.1.311.10.3.13';

export interface ChainQuestion {
  leaf: Cert;
  /** The certificates that came with the signature. */
  pool: Cert[];
  roots: Root[];
  purpose: Purpose;
  /** When the signature was made; null if nothing verified says so. */
  time: Date | null;
}

/** The root's name, or why none vouches for the certificate, as a clause. */
export type ChainAnswer = { root: string; problem: null } | { root: null; problem: string };

interface Chain {
  /** From the signer up to the root. */
  certs: Cert[];
  root: Root;
}

/** Chains whose names fit, the shortest first. */
function candidates({ leaf, pool, roots }: ChainQuestion): Chain[] {
  const chains: Chain[] = [];
  const paths = [[leaf]];
  for (let step = 0; step < Math.min(paths.length, MAX_CHAIN_STEPS); step++) {
    const path = paths[step];
    const { issuerKey } = path[path.length - 1];
    for (const root of roots) {
      const isIssuer = root.mayBeNamed(issuerKey) && root.cert.subjectKey === issuerKey;
      if (isIssuer) chains.push({ certs: [...path, root.cert], root });
    }
    if (path.length + 1 >= MAX_CHAIN_LENGTH) continue;
    for (const cert of pool) {
      if (cert.subjectKey === issuerKey && !path.includes(cert)) paths.push([...path, cert]);
    }
  }
  return chains;
}

/** From the root down, so that no key or extension is used before something vouches for it. */
async function linksHold({ certs }: Chain): Promise<boolean> {
  for (let i = certs.length - 1; i > 0; i--) {
    const { tbsView, signatureValue, signatureAlgorithm } = certs[i - 1].parsed;
    const holds = await isSignedWith(certs[i].parsed.subjectPublicKeyInfo, {
      bytes: tbsView,
      signature: signatureValue,
      algorithm: signatureAlgorithm,
      digest: digestNameOf(signatureAlgorithm),
    });
    if (!holds) return false;
  }
  return true;
}

function usageProblem({ certs, root }: Chain, purpose: Purpose): string | null {
  const { identifier, words, keyUsage } = PURPOSES[purpose];
  const [leaf, ...issuers] = certs;
  const serves = (cert: Cert): boolean =>
    cert.purposes()?.some((allowed) => [identifier, ANY_PURPOSE].includes(allowed)) ?? true;
  if (!leaf.purposes()?.includes(identifier) || !leaf.allows(keyUsage)) {
    return `its certificate is not meant for ${words}`;
  }
  const mayIssue = (cert: Cert, depth: number): boolean =>
    cert.isAuthorityAt(depth) || (cert === root.cert && !cert.hasBasicConstraints());
  if (!issuers.every(mayIssue)) {
    return 'its certificate comes from someone who may not issue it';
  }
  if (!issuers.every(serves) || !root.purposes[purpose]) {
    return `its certificate comes from an authority that is not meant for ${words}`;
  }
  if (leaf.purposes()?.includes(LIFETIME_SIGNING)) {
    return 'its certificate is of a kind whose signatures expire with it';
  }
  if (certs.some((cert) => cert.hasUncheckedTerms())) {
    return 'its certificates set conditions that Bytelens cannot check';
  }
  // Most stamps from before 2020 lead to a 1,024-bit root. Breaking it would forge a date, not a name.
  const keys = purpose === 'timeStamping' ? certs.slice(0, -1) : certs;
  return keys.some((cert) => cert.hasShortKey()) ? 'it relies on a key that is too short' : null;
}

function timeProblem(
  { certs, root }: Chain,
  { leaf, purpose, time }: ChainQuestion,
): string | null {
  if (!time) return 'no verified time stamp shows that its certificate was valid when it signed';
  if (!certs.every((cert) => cert.isValidAt(time))) {
    return 'its certificate, or one above it, was not valid at the time stamp';
  }
  const { issuedBefore, usedBefore } = root.purposes[purpose] ?? {};
  const reaches = (date: Date, limit?: string): boolean => !!limit && date >= new Date(limit);
  if (reaches(leaf.parsed.notBefore.value, issuedBefore) || reaches(time, usedBefore)) {
    return `its root, ${root.name}, had been retired by then`;
  }
  const digests = certs.slice(0, -1).map(({ parsed }) => digestNameOf(parsed.signatureAlgorithm));
  const weak = digests.find((digest) => isWeak(digest, time));
  return weak ? `its certificates rely on ${weak}, which can be forged` : null;
}

/** Whether a pinned root vouches for a certificate, for one purpose and at one time. */
export async function checkChain(question: ChainQuestion): Promise<ChainAnswer> {
  let first: string | undefined;
  for (const chain of candidates(question)) {
    if (!(await linksHold(chain))) continue;
    const problem = usageProblem(chain, question.purpose) ?? timeProblem(chain, question);
    if (problem === null) return { root: chain.root.name, problem };
    first ??= problem;
  }
  const { subjectKey, issuerKey } = question.leaf;
  first ??=
    subjectKey === issuerKey
      ? 'its certificate is self-signed, and anyone can make one in any name'
      : 'its certificate does not lead to a root that Bytelens trusts';
  return { root: null, problem: first };
}
