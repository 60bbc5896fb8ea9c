// The body of an Outlook message, which may be kept as HTML, as packed RTF and as text.
import { decompressRTF } from '@kenjiuno/decompressrtf';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { asText, viewOf } from '../../bytes/bytes.ts';
import { childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Part } from '../format.ts';
import { unwrapHtml, wrapsHtml } from '../rtf/html.ts';
import { MAX_PACKED_RTF_BYTES } from './limits.ts';
import { bodyChild } from './message.ts';

/** Packed or stored, and then a checksum. */
const PACKED_RTF = /^(LZFu|MELA).{4}/s;

export interface OutlookBody {
  html?: ByteSource;
  packedRtf?: ByteSource;
  text?: string;
}

async function unpackRtf(source: ByteSource): Promise<Uint8Array | Gap> {
  if (source.size > MAX_PACKED_RTF_BYTES) {
    return { code: 'limit', limit: 'rtf-bytes', max: MAX_PACKED_RTF_BYTES };
  }
  const packed = await source.read(0, source.size);
  // The library would read on for as long as the header says, past the end.
  const isSound =
    PACKED_RTF.test(asText(packed.subarray(8, 16))) &&
    viewOf(packed).getUint32(0, true) <= packed.length;
  return isSound
    ? Uint8Array.from(decompressRTF([...packed]))
    : { code: 'damaged', fault: 'bad-compression' };
}

/** Outlook shows HTML that is wrapped in RTF as a page. The wrapping matters only if it holds objects. */
async function rtfParts(packed: ByteSource, rtfName: string, htmlName: string): Promise<Part[]> {
  const rtf = await unpackRtf(packed);
  if ('code' in rtf) return [{ name: rtfName, size: packed.size, open: async () => rtf }];
  if (!wrapsHtml(rtf)) return [{ ...childOf(rtfName, rtf), isBody: true }];
  const hasObjects = asText(rtf).includes('\\objdata');
  return [...bodyChild(htmlName, unwrapHtml(rtf)), ...(hasObjects ? [childOf(rtfName, rtf)] : [])];
}

/** Every form is checked, as Outlook may show any of them. */
export async function* bodyParts(
  { html, packedRtf, text }: OutlookBody,
  folder = '',
): AsyncGenerator<Part> {
  const name = `${folder}message`;
  if (html?.size)
    yield { name: `${name}.html`, size: html.size, open: async () => html, isBody: true };
  if (packedRtf) yield* await rtfParts(packedRtf, `${name}.rtf`, `${name}${html ? ' 2' : ''}.html`);
  yield* bodyChild(`${name}.txt`, text);
}
