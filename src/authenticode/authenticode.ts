// Reads one Authenticode signature, with those nested in it.
import { hex } from '../bytes/bytes.ts';
import type { Element } from '../bytes/der.ts';
import { digestBy, type Digest } from './algorithms.ts';
import { childrenOf, identifierOf, sizeOf, unlessMalformed } from './asn1.ts';
import { readSignedData, type SignedData } from './signed-data.ts';
import { STAMP_READERS, type Stamp } from './time-stamp.ts';

export const INDIRECT_DATA = '1.3.6.1.4.1.311.2.1.4';
const NESTED_SIGNATURE = '1.3.6.1.4.1.311.2.4.1';
/** The second is a slip of older signing tools, mostly in EFI programs, that Windows accepts. */
const PE_IMAGE = ['1.3.6.1.4.1.311.2.1.15', '1.3.6.1.4.1.311.2.1.21'];
/** Other formats are told apart by the GUID of the Windows component that hashes them. The last is for bundles. */
const SIP_INFO = '1.3.6.1.4.1.311.2.1.30';
const SIP_SUBJECTS = new Map<string, SignedKind>([
  ['f1100c0000000000c000000000000046', 'MSI'],
  ['4bdfc50a07cee24db76e23c839a09fd1', 'MSIX'],
  ['b3585f0fdeaa9a4ba43495742d92eceb', 'MSIX'],
]);

export type SignedKind = 'program' | 'MSI' | 'MSIX' | 'other';

/** One signature as read, with nothing checked. */
export interface Authenticode extends SignedData {
  /** How the file was hashed, and the digest that was signed. */
  fileDigest: Digest | null;
  signedDigest: string;
  /** The kind of file that it was made for. */
  subject: SignedKind;
  stamp: Stamp | null;
  /** Further signatures inside it. */
  inner: Element[];
}

function subjectOf(node: Element): SignedKind {
  const [type, value] = childrenOf(node);
  if (PE_IMAGE.includes(identifierOf(type))) return 'program';
  if (identifierOf(type) !== SIP_INFO) return 'other';
  return SIP_SUBJECTS.get(hex(childrenOf(value)[1].content)) ?? 'other';
}

export function readAuthenticode(message: Element): Authenticode {
  const data = readSignedData(message);
  if (data.contentType !== INDIRECT_DATA) throw new Error('Expected an Authenticode signature.');
  const [subject, digestInfo] = childrenOf(data.content);
  const [algorithm, digest] = childrenOf(digestInfo);

  let { strayBytes } = data;
  let stamp: Stamp | null = null;
  const inner: Element[] = [];
  for (const { type, values } of data.signer.unsignedAttributes) {
    for (const value of values) {
      if (type === NESTED_SIGNATURE) {
        inner.push(value);
        continue;
      }
      const reader = STAMP_READERS.get(type);
      const read: Stamp | null =
        reader && !stamp ? unlessMalformed(() => reader(value, data)) : null;
      strayBytes += read ? read.strayBytes : sizeOf([value]);
      stamp ??= read;
    }
  }
  return {
    ...data,
    fileDigest: digestBy(identifierOf(childrenOf(algorithm)[0])),
    signedDigest: hex(digest.content),
    subject: subjectOf(subject),
    stamp,
    inner,
    strayBytes,
  };
}
