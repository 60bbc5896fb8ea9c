// A message or a file inside a signature (.p7m). The signature itself is not checked.
import { concatBytes } from '@noble/hashes/utils.js';
import {
  childrenOf,
  firstElement,
  isConstructed,
  unlessMalformed,
  TooLargeError,
} from '../../authenticode/asn1.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import type { Element } from '../../bytes/der.ts';
import type { Format, Reading } from '../format.ts';
import { lastPartOf } from '../names.ts';
import { attachmentParts, readWholeMail } from './message.ts';

/** The identifiers of PKCS #7's signed data, and then of plain data as its content. */
const SIGNED_DATA = '*\x86H\x86\xf7\r\x01\x07\x02';
const PLAIN_CONTENT = '*\x86H\x86\xf7\r\x01\x07\x01\xa0';

/** A signature that lies beside its message has a list with nothing but that identifier. */
const NO_CONTENT = `\x30\x0b\x06\x09${PLAIN_CONTENT}`;

/** Long content is stored in pieces. */
const piecesOf = (element: Element): Uint8Array[] =>
  isConstructed(element) ? childrenOf(element).flatMap(piecesOf) : [element.content];

function signedContent(bytes: Uint8Array): Uint8Array | null {
  try {
    return unlessMalformed(() => {
      const [signedData] = childrenOf(childrenOf(firstElement(bytes))[1]);
      return concatBytes(...piecesOf(childrenOf(childrenOf(signedData)[2])[1]));
    });
  } catch (error) {
    if (error instanceof TooLargeError) return null;
    throw error;
  }
}

export const signedEnvelope: Format = {
  recognise({ head }) {
    const start = asText(head.subarray(0, 128));
    const holdsContent =
      start.slice(0, 20).includes(SIGNED_DATA) &&
      start.includes(PLAIN_CONTENT) &&
      !start.includes(NO_CONTENT);
    return head[0] === 0x30 && holdsContent
      ? { format: 'p7m', type: 'Signed message or file (S/MIME)', role: 'mail' }
      : null;
  },

  read: ({ name, source }, context) =>
    readWholeMail(source, context, async (bytes): Promise<Reading> => {
      const content = signedContent(bytes);
      if (!content)
        return { gaps: [{ code: 'damaged', fault: 'invalid', part: 'signed-content' }] };
      // As its readers name it: invoice.pdf.p7m holds invoice.pdf.
      const inner = /^([^/]+\.[^/]+)\.p7m$/i.exec(lastPartOf(name))?.[1] ?? 'signed content';
      return {
        findings: [{ code: 'container' }],
        parts: attachmentParts(inner, '', memorySource(content)),
      };
    }),
};
