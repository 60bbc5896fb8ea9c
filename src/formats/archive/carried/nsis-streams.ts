// NSIS packs with the usual methods but leaves out their headers. With those put back, 7-Zip reads them.
import { memorySource, sliceOf, type ByteSource } from '../../../bytes/byte-source.ts';
import { magic } from '../../../bytes/bytes.ts';
import { MIB } from '../../../common/sizes.ts';
import type { Context } from '../../format.ts';
import { decompress } from '../decompress.ts';
import { joinedSource } from '../joined-source.ts';

const GZIP_HEADER = magic('\x1f\x8b\x08\0\0\0\0\0\0\0');
const LZMA_SETTINGS_BYTES = 5;
const UNKNOWN_LENGTH = new Uint8Array(8).fill(0xff);
/** The stream's mark, the block's mark, and a checksum, which NSIS does not keep. */
const BZIP2_HEADER = magic('BZh91AY&SY\0\0\0\0');
/** More than one block can take up. */
export const BZIP2_BLOCK_BYTES = MIB;

/** Only the first block, of 900 kB. NSIS marks it with one byte, and drops the bit that follows. */
async function asBzip2(data: ByteSource): Promise<ByteSource> {
  const block = await data.read(1, BZIP2_BLOCK_BYTES);
  const shifted = new Uint8Array(block.length + 1);
  for (let i = 0; i < shifted.length; i++)
    shifted[i] = ((block[i - 1] ?? 0) << 7) | ((block[i] ?? 0) >> 1);
  return joinedSource([memorySource(BZIP2_HEADER), memorySource(shifted)]);
}

/** `method` is in 7-Zip's words. With no checksum to pass, the stream ends in a DamageError. */
export async function* unpackStream(
  data: ByteSource,
  method: string,
  context: Context,
): AsyncGenerator<Uint8Array> {
  if (method === 'Deflate') {
    yield* decompress(joinedSource([memorySource(GZIP_HEADER), data]), 'gzip', context);
  } else if (method === 'BZip2') {
    yield* decompress(await asBzip2(data), 'bzip2', context);
  } else if (method.startsWith('LZMA')) {
    const settings = sliceOf(data, { offset: 0, size: LZMA_SETTINGS_BYTES });
    const rest = sliceOf(data, { offset: LZMA_SETTINGS_BYTES, size: data.size });
    yield* decompress(
      joinedSource([settings, memorySource(UNKNOWN_LENGTH), rest]),
      'lzma',
      context,
    );
  }
}
