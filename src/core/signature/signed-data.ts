import { ObjectIdentifier, OctetString } from 'asn1js';
import { IssuerAndSerialNumber, SignerInfo } from 'pkijs';
import { digestBy, isSignedWith, type Digest } from './algorithms.ts';
import {
  childrenOf,
  contentOf,
  hex,
  identifierOf,
  sizeOf,
  unlessMalformed,
  type Asn1,
} from './asn1.ts';
import { Cert, nameKey } from './certificate.ts';
import { MAX_CERTIFICATE_BYTES } from './limits.ts';

const SIGNED_DATA = '1.2.840.113549.1.7.2';
const CONTENT_TYPE = '1.2.840.113549.1.9.3';
const MESSAGE_DIGEST = '1.2.840.113549.1.9.4';
const CONTEXT_CLASS = 3;
const CERTIFICATES_TAG = 0;

/** One signer's part of a PKCS #7 message. */
export class Signer {
  readonly info: SignerInfo;
  readonly digest: Digest | null;
  readonly cert: Cert | null;

  constructor(node: Asn1, pool: Cert[]) {
    this.info = new SignerInfo({ schema: node });
    this.digest = digestBy(this.info.digestAlgorithm.algorithmId);
    const { sid } = this.info;
    const issuerKey = sid instanceof IssuerAndSerialNumber && nameKey(sid.issuer);
    const isNamed = (cert: Cert): boolean =>
      cert.issuerKey === issuerKey && cert.parsed.serialNumber.isEqual(sid.serialNumber);
    this.cert = pool.find(isNamed) ?? null;
  }

  /** What a time stamp stamps. */
  get signatureValue(): Uint8Array {
    return this.info.signature.valueBlock.valueHexView;
  }

  signedAttribute(type: string): Asn1 | undefined {
    return this.info.signedAttrs?.attributes.find((found) => found.type === type)?.values?.[0];
  }

  /**
   * Whether its key signed `content`; null if that cannot be checked. Without the `type`, whatever
   * a service will counter-sign could pass for a message of its own.
   */
  async signed(content: Uint8Array, type?: string): Promise<boolean | null> {
    const { signedAttrs, signature, signatureAlgorithm } = this.info;
    if (!signedAttrs || !this.digest) return null;
    const claimed = this.signedAttribute(MESSAGE_DIGEST);
    if (!(claimed instanceof OctetString)) return false;
    if (hex(contentOf(claimed)) !== (await this.digest.of(content))) return false;
    const signedType = this.signedAttribute(CONTENT_TYPE);
    if (type && !(signedType instanceof ObjectIdentifier && signedType.getValue() === type)) {
      return false;
    }
    if (!this.cert) return null;
    return isSignedWith(this.cert.parsed.subjectPublicKeyInfo, {
      bytes: new Uint8Array(signedAttrs.encodedValue),
      signature,
      algorithm: signatureAlgorithm,
      digest: this.digest.name,
    });
  }
}

export interface SignedData {
  contentType: string;
  content: Asn1;
  pool: Cert[];
  signer: Signer;
  /** The size of its parts that have no place in a signature. */
  strayBytes: number;
}

/** Part by part, unlike pkijs's SignedData, so that one odd certificate does not cost the rest. */
export function readSignedData(message: Asn1): SignedData {
  const [type, wrapper, ...afterMessage] = childrenOf(message);
  if (identifierOf(type) !== SIGNED_DATA) throw new Error('Expected signed data.');
  const [data, ...afterData] = childrenOf(wrapper);
  const [, , contentInfo, ...rest] = childrenOf(data);
  const [contentType, contentWrapper, ...afterWrapper] = childrenOf(contentInfo);
  const [content, ...afterContent] = childrenOf(contentWrapper);
  const [signerInfo, ...otherSigners] = childrenOf(rest[rest.length - 1]);
  const stray = [afterMessage, afterData, afterWrapper, afterContent, otherSigners].flat();

  const pool: Cert[] = [];
  for (const part of rest.slice(0, -1)) {
    const { tagClass, tagNumber } = part.idBlock;
    if (tagClass !== CONTEXT_CLASS || tagNumber !== CERTIFICATES_TAG) {
      stray.push(part);
      continue;
    }
    for (const node of childrenOf(part)) {
      const isOversized = sizeOf([node]) > MAX_CERTIFICATE_BYTES;
      // Time stamps carry attribute certificates, which are of no use here and do no harm.
      const cert = isOversized ? null : unlessMalformed(() => new Cert(node));
      if (cert) pool.push(cert);
      if (isOversized) stray.push(node);
    }
  }
  if (!content) throw new Error('Expected content.');
  const signer = new Signer(signerInfo, pool);
  return {
    contentType: identifierOf(contentType),
    content,
    pool,
    signer,
    strayBytes: sizeOf(stray),
  };
}
