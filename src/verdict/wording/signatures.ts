// Sentences on digital signatures, and on certificates that have signed malware.
import { formatSize } from '../../common/format.ts';
import { FROM_THE_PUBLISHER } from './advice.ts';
import type { Wordings } from './wording.ts';

export const SIGNATURE_SENTENCES = {
  'trusted-signature': {
    headline: ({ signer }) => `Signed by ${signer} and unchanged. Is that who you expected?`,
    detail: () =>
      'A certificate authority has confirmed the signer’s identity. A signature shows who made a file, not that the file is safe.',
    advice: () =>
      'You can run it if you wanted software from this publisher. Do not run it if you expected another name, or a document. Malware is sometimes signed in the name of a little-known company.',
  },
  'broken-signature': {
    headline: () => 'The digital signature is not valid',
    detail: ({ detail }) => detail,
    advice: () => FROM_THE_PUBLISHER,
    standsAlone: true,
  },
  'untrusted-signature': { detail: ({ detail }) => detail },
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
