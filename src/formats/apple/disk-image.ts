// Apple's disk images. 7-Zip reads the files, and the signature is found through the image's trailer.
import type { Root } from '../../authenticode/roots.ts';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import type { Reading } from '../format.ts';
import { checkCodeSignature, concludeApple } from './code-signature.ts';

const TRAILER_BYTES = 512;
const TRAILER_MARK = magic('koly\0\0\0\x04\0\0\x02\0');
const [SIGNATURE_OFFSET_AT, SIGNATURE_SIZE_AT] = [296, 304];

export async function trailerOf(source: ByteSource): Promise<Uint8Array | null> {
  if (source.size < 2 * TRAILER_BYTES) return null;
  const trailer = await source.read(source.size - TRAILER_BYTES, TRAILER_BYTES);
  return startsWith(trailer, TRAILER_MARK) ? trailer : null;
}

export async function readImageSignature(
  source: ByteSource,
  roots?: Root[],
): Promise<Pick<Reading, 'signature' | 'facts'>> {
  const written = await trailerOf(source);
  if (!written) return {};
  const [offset, size] = [SIGNATURE_OFFSET_AT, SIGNATURE_SIZE_AT].map((at) =>
    Number(viewOf(written).getBigUint64(at)),
  );
  if (size === 0) return {};
  // The signature's own size is not yet known when the trailer is hashed.
  const trailer = written.slice().fill(0, SIGNATURE_SIZE_AT, SIGNATURE_SIZE_AT + 8);
  const bytes = source.size - TRAILER_BYTES - offset - size;
  const alteration = bytes > 0 ? ({ code: 'data-appended', bytes } as const) : undefined;
  const { detail, facts: apple } = await checkCodeSignature(
    { source, range: { offset, size }, trailer, alteration },
    roots,
  );
  return { signature: concludeApple([detail]), facts: apple && { apple } };
}
