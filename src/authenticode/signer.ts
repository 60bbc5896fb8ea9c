// One signer of a PKCS #7 message, and the check of what it signed.
import { ObjectIdentifier, OctetString, Sequence } from 'asn1js';
import { IssuerAndSerialNumber, SignerInfo } from 'pkijs';
import { hex } from '../bytes/bytes.ts';
import { hashOf } from '../bytes/hash.ts';
import type { Element } from '../bytes/der.ts';
import { digestBy, isSignedWith, type Digest } from './algorithms.ts';
import { type Asn1, childrenOf, identifierOf, decode } from './asn1.ts';
import { nameKey, type Cert } from './certificate.ts';

const CONTENT_TYPE = '1.2.840.113549.1.9.3';
const UNSIGNED_ATTRIBUTES_TAG = 0xa1;
const MESSAGE_DIGEST = '1.2.840.113549.1.9.4';

/** One signer's part of a PKCS #7 message. */
export class Signer {
  readonly info: SignerInfo;
  readonly digest: Digest | null;
  readonly cert: Cert | null;

  /** Anyone can add to these without breaking the signature. */
  readonly unsignedAttributes: { type: string; values: Element[] }[];

  constructor(element: Element, pool: Cert[]) {
    const fields = childrenOf(element);
    const unsigned =
      fields.at(-1)?.tag === UNSIGNED_ATTRIBUTES_TAG ? childrenOf(fields.pop()!) : [];
    this.unsignedAttributes = unsigned
      .map(childrenOf)
      .map(([type, values]) => ({ type: identifierOf(type), values: childrenOf(values) }));
    this.info = new SignerInfo({ schema: new Sequence({ value: fields.map(decode) }) });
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
    if (hex(claimed.valueBlock.valueHexView) !== (await hashOf(this.digest.name, content)))
      return false;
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
