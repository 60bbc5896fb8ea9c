// Undoes one encoding of what a reader has selected.
import { hexToBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { asText } from '../../bytes/bytes.ts';
import { decodeBase64, inflated, textIn } from './encodings.ts';
import { MAX_DECODED_BYTES } from './limits.ts';
import { xor } from './xor.ts';

export type Encoding = 'base64' | 'hex' | 'xor' | 'inflate';

/** Without the blanks, quotation marks and zeros of UTF-16 that a selection may take in. */
const digitsOf = (bytes: Uint8Array): string => asText(bytes).replace(/[\s"'\0]/g, '');

function fromHex(text: string, what: string): Uint8Array {
  const digits = text.replace(/0x|\\x|[,:%-]/gi, '');
  if (/[^\da-f]/i.test(digits) || digits.length % 2 === 1) {
    throw new InputError(`${what} is not hex. Hex has pairs of the digits 0 to 9 and A to F.`);
  }
  return hexToBytes(digits);
}

const DECODERS: Record<Encoding, (bytes: Uint8Array, key: string) => Uint8Array> = {
  base64(bytes) {
    const digits = digitsOf(bytes).replaceAll('-', '+').replaceAll('_', '/');
    const [stray] = /[^A-Za-z\d+/=]/.exec(digits) ?? [];
    if (stray)
      throw new InputError(`The selection is not base 64, because it contains “${stray}”.`);
    return decodeBase64(digits);
  },
  hex: (bytes) => fromHex(digitsOf(bytes), 'The selection'),
  xor(bytes, key) {
    const mask = /^0x/i.test(key)
      ? fromHex(key.replace(/\s/g, ''), 'The key')
      : new TextEncoder().encode(key);
    if (mask.length === 0) throw new InputError('Enter a key: text, or bytes such as 0x1F2A.');
    return xor(bytes, mask);
  },
  inflate(bytes) {
    const room = { bytes: MAX_DECODED_BYTES };
    const result = inflated(bytes, room);
    if (room.bytes <= 0)
      throw new InputError(`The result is larger than ${formatSize(MAX_DECODED_BYTES)}.`);
    if (result.length === 0)
      throw new InputError('The selection does not start with gzip, zlib or deflate data.');
    return result;
  },
};

/** Text comes out as UTF-8, whatever its width was. */
export async function decodeSelection(
  selection: Blob,
  encoding: Encoding,
  key: string,
): Promise<{ file: Blob; isText: boolean }> {
  if (selection.size > MAX_DECODED_BYTES)
    throw new InputError(`Select at most ${formatSize(MAX_DECODED_BYTES)}.`);
  const bytes = DECODERS[encoding](new Uint8Array(await selection.arrayBuffer()), key);
  if (bytes.length === 0) throw new InputError('The selection is too short to decode.');
  const text = textIn(bytes);
  const isWide = text !== null && bytes.subarray(0, 4).includes(0);
  return { file: new Blob([isWide ? text : (bytes as BlobPart)]), isText: text !== null };
}
