import type { ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';

const LARGEST_TABLE = 128 * MIB;
const TOO_LARGE = `The table is larger than ${formatSize(LARGEST_TABLE)}. Split it into parts.`;
const GZIP_START = magic('\x1f\x8b');

async function unzip(bytes: Uint8Array): Promise<ArrayBuffer> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([bytes as BlobPart]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
  return new Response(unpacked).arrayBuffer().catch(() => {
    throw new InputError(size > LARGEST_TABLE ? TOO_LARGE : 'The gzip file is damaged or cut off.');
  });
}

/** The text of a UTF-8 table, unpacked if it is gzipped. */
export async function readTableText(source: ByteSource): Promise<string> {
  if (source.size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
  const bytes = await source.read(0, source.size);
  const zipped = startsWith(bytes, GZIP_START);
  return new TextDecoder().decode(zipped ? await unzip(bytes) : bytes);
}
