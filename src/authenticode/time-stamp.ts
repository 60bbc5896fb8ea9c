// Checks a signature's time stamp, of either kind.
import { UTCTime } from 'asn1js';
import { TSTInfo } from 'pkijs';
import { hex } from '../bytes/bytes.ts';
import { hashOf } from '../bytes/hash.ts';
import type { Element } from '../bytes/der.ts';
import { digestBy, isWeak } from './algorithms.ts';
import { decode, firstElement } from './asn1.ts';
import { isoTime, type Cert } from './certificate.ts';
import { checkChain } from './chain.ts';
import { MAX_PART_BYTES } from './limits.ts';
import type { Root } from './roots.ts';
import type { SignatureFault, TimeStamp } from './signature.ts';
import { readSignedData, type Envelope } from './signed-data.ts';
import { Signer } from './signer.ts';

const STAMP_INFO = '1.2.840.113549.1.9.16.1.4';
const SIGNING_TIME = '1.2.840.113549.1.9.5';

/** A time stamp as read, with nothing checked. */
export interface Stamp {
  kind: TimeStamp['kind'];
  time: string;
  signer: Signer;
  pool: Cert[];
  digests: (string | undefined)[];
  strayBytes: number;
  /** Whether it is a valid stamp of its signature; null if that is unknown. */
  verify(): Promise<boolean | null>;
}

type StampReader = (value: Element, stamped: Envelope) => Stamp;

const readToken: StampReader = (value, stamped) => {
  const { content, signer, pool, strayBytes } = readSignedData(value);
  const bytes = content.content;
  if (bytes.length > MAX_PART_BYTES) throw new Error('The time stamp is too long.');
  const { genTime, messageImprint } = new TSTInfo({ schema: decode(firstElement(bytes)) });
  const digest = digestBy(messageImprint.hashAlgorithm.algorithmId);
  const imprint = hex(messageImprint.hashedMessage.valueBlock.valueHexView);
  return {
    kind: 'RFC 3161',
    time: isoTime(genTime),
    signer,
    pool: [...pool, ...stamped.pool],
    digests: [digest?.name, signer.digest?.name],
    strayBytes,
    async verify() {
      if (!digest) return null;
      if (imprint !== (await hashOf(digest.name, stamped.signer.signatureValue))) return false;
      return signer.signed(bytes, STAMP_INFO);
    },
  };
};

const readCounterSignature: StampReader = (value, { pool, signer: stamped }) => {
  const signer = new Signer(value, pool);
  const time = signer.signedAttribute(SIGNING_TIME);
  if (!(time instanceof UTCTime)) throw new Error('Expected a signing time.');
  return {
    kind: 'counter-signature',
    time: isoTime(time.toDate()),
    signer,
    pool,
    digests: [signer.digest?.name],
    strayBytes: 0,
    verify: () => signer.signed(stamped.signatureValue),
  };
};

/** By the unsigned attribute that holds the stamp. */
export const STAMP_READERS = new Map([
  ['1.3.6.1.4.1.311.3.3.1', readToken],
  ['1.2.840.113549.1.9.16.2.14', readToken],
  ['1.2.840.113549.1.9.6', readCounterSignature],
]);

interface StampTerms {
  acceptsSha1?: boolean;
}

async function stampFault(
  stamp: Stamp,
  roots: Root[],
  { acceptsSha1 }: StampTerms,
): Promise<SignatureFault | null> {
  const { signer, pool, digests } = stamp;
  const isValid = await stamp.verify();
  if (isValid === null || !signer.cert) return { code: 'stamp-unchecked' };
  if (!isValid) return { code: 'stamp-mismatch' };
  const time = new Date(stamp.time);
  const weak = digests.find(
    (digest) => digest && isWeak(digest, time) && !(acceptsSha1 && digest === 'SHA-1'),
  );
  if (weak) return { code: 'weak-digest', digest: weak };
  const chain = await checkChain({ leaf: signer.cert, pool, roots, purpose: 'timeStamping', time });
  return chain.fault;
}

export async function checkStamp(
  stamp: Stamp,
  roots: Root[],
  terms: StampTerms = {},
): Promise<TimeStamp> {
  const { kind, time, signer } = stamp;
  const fault = await stampFault(stamp, roots, terms);
  return { kind, time, authority: signer.cert?.name ?? null, verified: fault === null, fault };
}
