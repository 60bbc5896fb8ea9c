// Checks who made a CMS signature, against Apple's pinned root.
import { firstElement, sizeOf } from '../../authenticode/asn1.ts';
import type { Cert } from '../../authenticode/certificate.ts';
import { checkChain, hasSigned } from '../../authenticode/chain.ts';
import { loadRoots, type Purpose, type Root } from '../../authenticode/roots.ts';
import type { SignatureDetail, SignatureFault } from '../../authenticode/signature.ts';
import { readEnvelope, type Envelope } from '../../authenticode/signed-data.ts';
import { checkStamp, STAMP_READERS, type Stamp } from '../../authenticode/time-stamp.ts';
import { MAX_CERTIFICATES } from './limits.ts';
import appleRoot from './root.json' with { type: 'json' };

const DATA = '1.2.840.113549.1.7.1';
/** The extensions by which Apple marks a certificate of a developer whom it has identified. */
const DEVELOPER_ID: Partial<Record<Purpose, string>> = {
  codeSigning: '1.2.840.113635.100.6.1.13',
  installerSigning: '1.2.840.113635.100.6.1.14',
};

export interface Cms extends Envelope {
  stamp?: Stamp;
}

let loaded: Root[] | undefined;
export const appleRoots = (): Root[] => (loaded ??= loadRoots([appleRoot]));

/** Null if it is malformed, or has more than zeros behind it. */
export function readCms(bytes: Uint8Array): Cms | null {
  try {
    const message = firstElement(bytes);
    const envelope = readEnvelope(message);
    const [stamp] = envelope.signer.unsignedAttributes.map(({ type, values }) =>
      STAMP_READERS.get(type)!(values[0], envelope),
    );
    const isWhole = envelope.strayBytes === 0 && !bytes.subarray(sizeOf([message])).some(Boolean);
    return isWhole && envelope.contentType === DATA ? { ...envelope, stamp } : null;
  } catch {
    // asn1js and pkijs throw plain errors of any kind at a malformed structure.
    return null;
  }
}

/** Whether a certificate names an issuer that is at hand, and that did not sign it. */
async function holdsForgery(pool: Cert[], roots: Root[]): Promise<boolean> {
  const known = [...roots.map(({ cert }) => cert), ...pool];
  for (const cert of pool) {
    const issuers = known.filter(({ subjectKey }) => subjectKey === cert.issuerKey);
    const answers = await Promise.all(issuers.map((issuer) => hasSigned(issuer, cert)));
    if (answers.length > 0 && answers.every((answer) => answer === false)) return true;
  }
  return false;
}

type Judged = Omit<SignatureDetail, 'nested' | 'digestAlgorithm' | 'digestMatches'>;

export async function judgeCms(
  { signer, pool, stamp }: Cms,
  content: Uint8Array,
  purpose: Purpose,
  roots: Root[],
): Promise<Judged> {
  const signatureMatches = await signer.signed(content, DATA);
  // Apple's own time-stamping service still signs with SHA-1.
  const timeStamp = stamp ? await checkStamp(stamp, roots, { acceptsSha1: true }) : null;
  const known = { signer: (await signer.cert?.facts()) ?? null, signatureMatches, timeStamp };
  const refused = (status: Judged['status'], fault: SignatureFault): Judged => ({
    ...known,
    status,
    trusted: false,
    fault,
    root: null,
  });
  const certificates = [...new Set(stamp?.pool ?? pool)];
  if (certificates.length > MAX_CERTIFICATES)
    return refused('unchecked', { code: 'signature-too-large' });
  const isChanged =
    signatureMatches === false ||
    timeStamp?.fault?.code === 'stamp-mismatch' ||
    (await holdsForgery(certificates, roots));
  // Apple's tools always include the signer's certificate.
  if (isChanged || !signer.cert) return refused('broken', { code: 'signature-changed' });
  if (!signatureMatches) return refused('unchecked', { code: 'algorithm-unavailable' });
  const time = timeStamp?.verified ? new Date(timeStamp.time) : null;
  const { root, fault } = await checkChain({ leaf: signer.cert, pool, roots, purpose, time });
  const isForDevelopers = signer.cert.hasExtension(DEVELOPER_ID[purpose]!);
  if (!isForDevelopers && !/^(self-signed|untrusted-root)$/.test(fault?.code ?? ''))
    return refused('intact', { code: 'not-developer-id' });
  return fault
    ? refused('intact', fault)
    : { ...known, status: 'intact', trusted: true, fault, root };
}
