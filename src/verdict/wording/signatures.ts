// Sentences on digital signatures, and on certificates that have signed malware.
import type {
  Signature,
  SignatureDetail,
  SignatureFault,
  TimeStamp,
} from '../../authenticode/signature.ts';
import { formatSize } from '../../common/format.ts';
import { FROM_THE_PUBLISHER } from './advice.ts';
import { byCode } from './by-code.ts';
import { sentences, type Wordings } from './wording.ts';

export const OFFLINE_LIMITS =
  'Bytelens works offline, so it cannot check whether a certificate has been revoked. It also cannot check catalog signatures, which most files of Windows itself use.';

const PURPOSES = {
  codeSigning: 'signing programs',
  installerSigning: 'signing installers',
  timeStamping: 'time stamps',
};
const DEVELOPER_ID = /^Developer ID (?:Application|Installer): (.+?)(?: \(\w{10}\))?$/;
const NOT_NOTARISED =
  'Bytelens works offline, so it cannot confirm that Apple has notarised the file, or that the certificate is still valid.';

const describeFault = byCode<SignatureFault>({
  unsigned: 'This file has no digital signature.',
  'signature-missing': 'The header lists a signature, but the signature is missing from the file.',
  'signature-damaged': 'The signature is damaged and cannot be read.',
  'signature-unsupported': 'Bytelens cannot check this type of signature.',
  'signature-too-large': 'The signature is too large to check.',
  'signed-file-damaged': 'The file is signed, but it is damaged or incomplete.',
  'file-damaged': 'The file is too damaged to tell whether it is signed.',
  'zip-directory-damaged': 'The signature cannot be checked, because the package is damaged.',

  'file-changed': 'The file has been changed since it was signed.',
  'file-truncated': 'The file is shorter than it was when it was signed.',
  'parts-changed': 'The list of parts in the file has been changed since the file was signed.',
  'overlaps-headers': 'The signature overlaps the headers of the file.',
  'signature-changed': 'The signature itself has been changed or forged.',
  'wrong-file-type': 'The signature was made for another type of file.',
  'resources-changed':
    'A file in the app has been changed, added or removed since the app was signed.',
  'ad-hoc-changed':
    'The file has been changed since it got its ad hoc signature. Such a signature names no one, but macOS may refuse to run the file.',
  'data-appended': ({ bytes }) =>
    `The file has ${formatSize(bytes)} of extra data after the signature.`,
  'data-uncovered': ({ bytes }) =>
    `The file contains ${formatSize(bytes)} of data that the signature does not cover.`,

  'certificate-missing': 'The signer’s certificate is missing.',
  'algorithm-unavailable':
    'The signature uses an unsupported algorithm, or this page was not loaded over HTTPS.',
  'md5-unchecked': 'The signature uses MD5, which can be forged, so Bytelens does not check it.',
  'weak-digest': ({ digest }) => `The signature uses ${digest}, which can be forged.`,

  'ad-hoc': 'The file has only an ad hoc signature. Anyone can make one, and it names no one.',
  'not-developer-id':
    'The certificate is not a Developer ID, which Apple gives to the developers it has identified.',
  'parts-differ': 'The versions for different processors are not all signed by the same developer.',
  'self-signed': 'The certificate is self-signed. Anyone can make such a certificate in any name.',
  'untrusted-root': 'The certificate does not come from an authority that Bytelens trusts.',
  'issuer-not-authority': 'The issuer of the certificate was not allowed to issue it.',
  'wrong-purpose': ({ purpose }) => `The certificate is not meant for ${PURPOSES[purpose]}.`,
  'issuer-wrong-purpose': ({ purpose }) =>
    `The certificate comes from an authority that is not meant for ${PURPOSES[purpose]}.`,
  'lifetime-signing':
    'This signature expires with its certificate, and Bytelens does not accept such signatures.',
  'unknown-conditions': 'A certificate sets conditions that Bytelens cannot check.',
  'short-key': 'A certificate uses a key that is too short to be secure.',
  'weak-certificate': ({ digest }) => `A certificate uses ${digest}, which can be forged.`,
  'no-time-stamp':
    'There is no verified time stamp to show that the certificate was valid at the time of signing.',
  'not-valid-when-signed': 'A certificate was expired or not yet valid at the time of signing.',
  'root-retired': ({ root }) =>
    `The root certificate, ${root}, was no longer trusted at the time of signing.`,
  'certificate-abused': ({ owner }) => `The certificate of ${owner} has been used to sign malware.`,

  'stamp-unchecked': 'Bytelens cannot check this time stamp.',
  'stamp-mismatch': 'The time stamp does not match this signature.',
});

function summarise({ fault, signerName }: Pick<Signature, 'fault' | 'signerName'>): string {
  if (!fault) return `This file is signed by ${signerName}, and has not been changed since.`;
  return sentences(
    signerName && `The signer claims to be ${signerName}, but Bytelens cannot confirm this.`,
    describeFault(fault),
  );
}

/** `problem` and `summary` are the `fault` in words. */
export type WordedTimeStamp = TimeStamp & { problem: string | null };
export type WordedSignatureDetail = SignatureDetail & {
  summary: string;
  timeStamp: WordedTimeStamp | null;
};
export interface WordedSignature extends Signature {
  summary: string;
  signatures: WordedSignatureDetail[];
}

function wordDetail(detail: SignatureDetail): WordedSignatureDetail {
  const { fault, signer, timeStamp: stamp } = detail;
  return {
    ...detail,
    summary: summarise({ fault, signerName: signer?.name ?? null }),
    timeStamp: stamp && { ...stamp, problem: stamp.fault && describeFault(stamp.fault) },
  };
}

export function wordSignature(signature: Signature): WordedSignature {
  return {
    ...signature,
    summary: summarise(signature),
    signatures: signature.signatures.map(wordDetail),
  };
}

export const SIGNATURE_SENTENCES = {
  'trusted-signature': {
    headline({ signer, isApple }, { parent }) {
      const by = isApple
        ? `${signer.replace(DEVELOPER_ID, '$1')}, an Apple-identified developer,`
        : signer;
      return `Signed by ${by} and unchanged${parent ? '' : '. Is that who you expected?'}`;
    },
    detail: ({ isApple }) =>
      sentences(
        'The signer’s name has been verified, and nobody has changed the file since it was signed. A signature shows who made a file, not that the file is safe.',
        isApple && NOT_NOTARISED,
      ),
    // A download often has parts that other publishers signed.
    advice: (_, { parent }) =>
      parent
        ? ''
        : 'You can run it if you wanted software from this publisher. Do not run it if you do not know the name, or if you expected a document.',
  },
  'broken-signature': {
    headline: () => 'The digital signature is not valid',
    detail: summarise,
    advice: () => FROM_THE_PUBLISHER,
    standsAlone: true,
  },
  'untrusted-signature': { detail: summarise },
  'abused-certificate': {
    headline: () => 'This file’s certificate has been used to sign malware',
    detail: ({ signer, thumbprint, malware, list, date }) =>
      `The certificate is in the name of ${signer} (thumbprint ${thumbprint}). ${list} lists it${malware ? ` for ${malware}` : ''}, as of ${date}. Such certificates are stolen or bought under a false name, so Bytelens does not trust the signature.`,
    advice: () =>
      'Do not run this file. If you need the software, get a current version from the publisher’s own website.',
  },

  'beside-signature': {
    headline: () => 'This file has extra data hidden next to its signature',
    detail: ({ bytes }) =>
      `The signature does not cover these ${formatSize(bytes)}, so anyone could have added them.`,
  },
  'certificate-unchecked': {
    detail: ({ cause }) =>
      `Bytelens could not check whether the certificate has been used to sign malware. ${cause}`,
  },
} satisfies Wordings;
