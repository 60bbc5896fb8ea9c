// Each signature's signer, chain and time stamp.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import {
  OFFLINE_LIMITS,
  type WordedSignature,
  type WordedSignatureDetail,
  type WordedTimeStamp,
} from '../../../verdict/wording/signatures.ts';
import { Facts } from '../ui/Facts.tsx';

const day = (iso: string): string => iso.slice(0, 10);

function outcome(matches: boolean | null): string {
  if (matches === null) return 'could not be checked';
  return matches ? 'matches' : 'does not match';
}

function describeStamp({ time, authority, verified, problem }: WordedTimeStamp): string {
  const claim = `${time}${authority ? `, from ${authority}` : ''}`;
  return verified ? `${claim}, verified` : `Claims ${claim}. Not verified: ${problem}`;
}

function OneSignature({ detail }: { detail: WordedSignatureDetail }): JSX.Element {
  const { signer, trusted, timeStamp } = detail;
  return (
    <>
      <h3>{printable(detail.summary)}</h3>
      <Facts
        facts={[
          [trusted ? 'Signer' : 'Claims to be', signer?.subject],
          [trusted ? 'Issuer' : 'Claimed issuer', signer?.issuer],
          ['Pinned root', detail.root],
          ['Valid', signer && `${day(signer.validFrom)} to ${day(signer.validTo)}`],
          [
            'File digest',
            `${detail.digestAlgorithm ?? 'Unknown'}, ${outcome(detail.digestMatches)}`,
          ],
          [
            'Signature',
            `${detail.nested ? 'Nested' : 'Primary'}, ${outcome(detail.signatureMatches)}`,
          ],
          ['Time stamp', timeStamp ? describeStamp(timeStamp) : 'None'],
          ['Certificate', signer && <code>{signer.sha256}</code>],
        ]}
      />
    </>
  );
}

export function SignatureDetails({ signature }: { signature: WordedSignature }): JSX.Element {
  return (
    <>
      {signature.signatures.length === 0 && <p>{printable(signature.summary)}</p>}
      {signature.signatures.map((detail, index) => (
        <OneSignature key={index} detail={detail} />
      ))}
      <p className="muted">{OFFLINE_LIMITS}</p>
    </>
  );
}
