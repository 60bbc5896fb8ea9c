// Checks a signature's time stamp, of either kind.
import { UTCTime } from 'asn1js';
import { TSTInfo } from 'pkijs';
import { hex } from '../bytes/bytes.ts';
import { hashOf } from '../bytes/hash.ts';
import { digestBy, isWeak } from './algorithms.ts';
import { contentOf, decode, type Asn1 } from './asn1.ts';
import { isoTime, type Cert } from './certificate.ts';
import { checkChain } from './chain.ts';
import { MAX_PART_BYTES } from './limits.ts';
import type { Root } from './roots.ts';
import type { TimeStamp } from './signature.ts';
import { readSignedData, type SignedData } from './signed-data.ts';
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
  /** Whether it is a sound stamp of the signature that carries it; null if that is unknown. */
  holds(): Promise<boolean | null>;
}

type StampReader = (value: Asn1, stamped: SignedData) => Stamp;

const readToken: StampReader = (value, stamped) => {
  const { content, signer, pool, strayBytes } = readSignedData(value);
  const bytes = contentOf(content);
  if (bytes.length > MAX_PART_BYTES) throw new Error('No time stamp is this long.');
  const { genTime, messageImprint } = new TSTInfo({ schema: decode(bytes) });
  const digest = digestBy(messageImprint.hashAlgorithm.algorithmId);
  const imprint = hex(messageImprint.hashedMessage.valueBlock.valueHexView);
  return {
    kind: 'RFC 3161',
    time: isoTime(genTime),
    signer,
    pool: [...pool, ...stamped.pool],
    digests: [digest?.name, signer.digest?.name],
    strayBytes,
    async holds() {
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
    holds: () => signer.signed(stamped.signatureValue),
  };
};

/** By the unsigned attribute that holds the stamp. */
export const STAMP_READERS = new Map([
  ['1.3.6.1.4.1.311.3.3.1', readToken],
  ['1.2.840.113549.1.9.16.2.14', readToken],
  ['1.2.840.113549.1.9.6', readCounterSignature],
]);

async function stampProblem(stamp: Stamp, roots: Root[]): Promise<string | null> {
  const { signer, pool, digests } = stamp;
  const holds = await stamp.holds();
  if (holds === null || !signer.cert) return 'it cannot be checked here';
  if (!holds) return 'it cannot be matched to this signature';
  const time = new Date(stamp.time);
  const weak = digests.find((digest) => digest && isWeak(digest, time));
  if (weak) return `it relies on ${weak}, which can be forged`;
  const chain = await checkChain({ leaf: signer.cert, pool, roots, purpose: 'timeStamping', time });
  return chain.problem;
}

export async function checkStamp(stamp: Stamp, roots: Root[]): Promise<TimeStamp> {
  const { kind, time, signer } = stamp;
  const problem = await stampProblem(stamp, roots);
  return { kind, time, authority: signer.cert?.name ?? null, verified: problem === null, problem };
}
