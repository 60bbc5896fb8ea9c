// Reads the PKCS #7 envelope that signatures and time stamps come in.
import type { Element } from '../bytes/der.ts';
import { childrenOf, identifierOf, sizeOf, unlessMalformed } from './asn1.ts';
import { Cert } from './certificate.ts';
import { MAX_CERTIFICATE_BYTES, MAX_PART_BYTES } from './limits.ts';
import { Signer } from './signer.ts';

const SIGNED_DATA = '1.2.840.113549.1.7.2';
const CERTIFICATES_TAG = 0xa0;

export interface Envelope {
  contentType: string;
  /** Absent where the signed content is kept elsewhere, as in Apple's signatures. */
  content?: Element;
  pool: Cert[];
  signer: Signer;
  /** The size of its parts that have no place in a signature. */
  strayBytes: number;
}

export type SignedData = Required<Envelope>;

/** Part by part, unlike pkijs's SignedData, so that one odd certificate does not cost the rest. */
export function readEnvelope(message: Element): Envelope {
  const [type, wrapper, ...afterMessage] = childrenOf(message);
  if (identifierOf(type) !== SIGNED_DATA) throw new Error('Expected signed data.');
  const [data, ...afterData] = childrenOf(wrapper);
  const [, , contentInfo, ...rest] = childrenOf(data);
  const [contentType, contentWrapper, ...afterWrapper] = childrenOf(contentInfo);
  const [content, ...afterContent] = contentWrapper ? childrenOf(contentWrapper) : [];
  const [signerInfo, ...otherSigners] = childrenOf(rest[rest.length - 1]);
  const stray = [afterMessage, afterData, afterWrapper, afterContent, otherSigners].flat();

  const pool: Cert[] = [];
  for (const part of rest.slice(0, -1)) {
    if (part.tag !== CERTIFICATES_TAG) {
      stray.push(part);
      continue;
    }
    for (const node of childrenOf(part)) {
      const size = sizeOf([node]);
      const cert = size > MAX_CERTIFICATE_BYTES ? null : unlessMalformed(() => Cert.of(node));
      if (cert) pool.push(cert);
      // Time stamps carry attribute certificates, which are of no use here and do no harm.
      else if (size > MAX_PART_BYTES) stray.push(node);
    }
  }
  const signer = new Signer(signerInfo, pool);
  return {
    contentType: identifierOf(contentType),
    content,
    pool,
    signer,
    strayBytes: sizeOf(stray),
  };
}

export function readSignedData(message: Element): SignedData {
  const { content, ...envelope } = readEnvelope(message);
  if (!content) throw new Error('Expected content.');
  return { ...envelope, content };
}
