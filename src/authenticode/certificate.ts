// An X.509 certificate: its facts, and what it may be used for.
import { BaseStringBlock, BitString } from 'asn1js';
import { hashOf } from '../bytes/hash.ts';
import {
  BasicConstraints,
  Certificate,
  ExtKeyUsage,
  id_BasicConstraints,
  id_CertificatePolicies,
  id_ExtKeyUsage,
  id_KeyUsage,
  id_NameConstraints,
  id_SubjectAltName,
  RSAPublicKey,
  type RelativeDistinguishedNames,
} from 'pkijs';
import { asText, hex } from '../bytes/bytes.ts';
import { elementAt, type Element } from '../bytes/der.ts';
import { decode } from './asn1.ts';
import { MAX_NAME_CHARACTERS } from './limits.ts';
import type { CertificateFacts } from './signature.ts';

const NAME_PARTS = new Map([
  ['2.5.4.3', 'CN'],
  ['2.5.4.10', 'O'],
  ['2.5.4.11', 'OU'],
  ['2.5.4.7', 'L'],
  ['2.5.4.8', 'ST'],
  ['2.5.4.6', 'C'],
  ['1.2.840.113549.1.9.1', 'E'],
]);
const UNDERSTOOD_EXTENSIONS = [
  id_BasicConstraints,
  id_KeyUsage,
  id_ExtKeyUsage,
  id_CertificatePolicies,
  id_SubjectAltName,
  // Apple's marks of a Developer ID, for programs and for installers.
  '1.2.840.113635.100.6.1.13',
  '1.2.840.113635.100.6.1.14',
];
const MIN_RSA_BYTES = 2048 / 8;

export const KEY_USAGE = { digitalSignature: 0x80, nonRepudiation: 0x40, keyCertSign: 0x04 };

function partsOf(name: RelativeDistinguishedNames): [label: string, text: string][] {
  return name.typesAndValues.flatMap(({ type, value }): [string, string][] => {
    const label = NAME_PARTS.get(type);
    if (!label || !(value instanceof BaseStringBlock)) return [];
    return [[label, value.getValue().slice(0, MAX_NAME_CHARACTERS)]];
  });
}

function shortName(name: RelativeDistinguishedNames): string {
  const parts = new Map(partsOf(name));
  return parts.get('CN') || parts.get('O') || parts.get('OU') || 'someone unnamed';
}

/** A name's DER, one character for each byte. */
export function nameKey(name: RelativeDistinguishedNames): string {
  return asText(new Uint8Array(name.valueBeforeDecode));
}

export function isoTime(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}

const MAX_REMEMBERED = 256;
const remembered = new Map<string, Cert>();

/** An X.509 certificate. An extension that cannot be read allows nothing. */
export class Cert {
  readonly parsed: Certificate;
  readonly subjectKey: string;
  readonly issuerKey: string;
  private readonly claims: Omit<CertificateFacts, 'sha256' | 'thumbprint'>;

  /** Whether each certificate that has been asked about was signed with this one's key. */
  readonly signatureChecks = new WeakMap<Cert, boolean>();

  /** Most certificates come up again and again in a folder, and are slow to parse. */
  static of({ bytes }: Element): Cert {
    const key = asText(bytes);
    // Copied, so that a remembered certificate does not keep its whole file in memory.
    const cert = remembered.get(key) ?? new Cert(elementAt(bytes.slice(), 0));
    if (remembered.size === MAX_REMEMBERED) remembered.clear();
    remembered.set(key, cert);
    return cert;
  }

  private constructor(private readonly element: Element) {
    this.parsed = new Certificate({ schema: decode(element) });
    const { subject, issuer, serialNumber, notBefore, notAfter } = this.parsed;
    this.subjectKey = nameKey(subject);
    this.issuerKey = nameKey(issuer);
    this.claims = {
      name: shortName(subject),
      subject: partsOf(subject)
        .map((part) => part.join('='))
        .join(', '),
      issuer: shortName(issuer),
      serialNumber: hex(serialNumber.valueBlock.valueHexView),
      validFrom: isoTime(notBefore.value),
      validTo: isoTime(notAfter.value),
    };
  }

  get name(): string {
    return this.claims.name;
  }

  async facts(): Promise<CertificateFacts> {
    const der = this.element.bytes;
    return {
      ...this.claims,
      sha256: await hashOf('SHA-256', der),
      thumbprint: await hashOf('SHA-1', der),
    };
  }

  isValidAt(time: Date): boolean {
    return this.parsed.notBefore.value <= time && time <= this.parsed.notAfter.value;
  }

  /** Its extended key usages, or null if it does not limit them. */
  purposes(): string[] | null {
    const value = this.extension(id_ExtKeyUsage);
    if (value === null) return null;
    return value instanceof ExtKeyUsage ? value.keyPurposes : [];
  }

  /** Whether its key may be used in any of the ways in `mask`. */
  allows(mask: number): boolean {
    const value = this.extension(id_KeyUsage);
    if (value === null) return true;
    return value instanceof BitString && (value.valueBlock.valueHexView[0] & mask) !== 0;
  }

  /** Whether it may issue certificates, with `depth` more authorities between it and the signer. */
  isAuthorityAt(depth: number): boolean {
    const value = this.extension(id_BasicConstraints);
    if (!(value instanceof BasicConstraints) || !value.cA) return false;
    const limit = value.pathLenConstraint;
    return (typeof limit !== 'number' || depth <= limit) && this.allows(KEY_USAGE.keyCertSign);
  }

  /** The oldest roots date from before basic constraints. */
  hasBasicConstraints(): boolean {
    return this.hasExtension(id_BasicConstraints);
  }

  hasExtension(identifier: string): boolean {
    return this.extension(identifier) !== null;
  }

  /** It sets conditions that are not checked here, or sets one twice. */
  hasUncheckedTerms(): boolean {
    const extensions = this.parsed.extensions ?? [];
    return (
      new Set(extensions.map(({ extnID }) => extnID)).size < extensions.length ||
      extensions.some(
        ({ extnID, critical }) =>
          extnID === id_NameConstraints || (critical && !UNDERSTOOD_EXTENSIONS.includes(extnID)),
      )
    );
  }

  hasShortKey(): boolean {
    const key = this.parsed.subjectPublicKeyInfo.parsedKey;
    return (
      key instanceof RSAPublicKey && key.modulus.valueBlock.valueHexView.length < MIN_RSA_BYTES
    );
  }

  /** Null if it is absent, and undefined if it is unreadable. */
  private extension(identifier: string): unknown {
    const found = this.parsed.extensions?.find(({ extnID }) => extnID === identifier);
    return found ? found.parsedValue : null;
  }
}
