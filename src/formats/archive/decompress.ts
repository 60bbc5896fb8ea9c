// A single compressed stream, unpacked as it is read, for formats that cut it up themselves.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import type { Context } from '../format.ts';
import { TRAILING_DATA } from './receive.ts';
import { Pass } from './seven-zip/pass.ts';

/** 7-Zip's names. `lzma` has the 13-byte header of a .lzma file. */
export type StreamType = 'lzma' | 'lzma86' | 'xz' | 'gzip' | 'bzip2' | 'zstd';

/**
 * Yields what can be unpacked, and then throws a DamageError if the stream is faulty. The caller
 * asks the budget, and may leave early.
 */
export async function* decompress(
  source: ByteSource,
  type: StreamType,
  { unpacker }: Context,
): AsyncGenerator<Uint8Array> {
  const pass = new Pass(unpacker, { args: [`-t${type}`], archive: source });
  try {
    const isOpen = (await pass.nextName()) !== null;
    for (let chunk; (chunk = await pass.nextBytes());) yield chunk.slice();
    if (!isOpen || !pass.isPast || (pass.error && pass.error !== TRAILING_DATA)) {
      throw new DamageError('bad-compression');
    }
  } finally {
    await pass.close();
  }
}
