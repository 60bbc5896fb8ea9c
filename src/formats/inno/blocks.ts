// The blocks that hold Inno Setup's lists and its setup program: LZMA, cut into checksummed pieces.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { KIB } from '../../common/sizes.ts';
import { decompress } from '../archive/decompress.ts';
import { joinedSource } from '../archive/joined-source.ts';
import { readIndex } from '../bundles/tables.ts';
import { MAX_INDEX_BYTES } from '../bundles/limits.ts';
import type { Gap } from '../finding.ts';
import type { Context } from '../format.ts';
import type { Layout } from './layouts.ts';

const CRC_BYTES = 4;
const PIECE_BYTES = 4 * KIB;
export const LZMA_PROPERTY_BYTES = 5;
const UNKNOWN_SIZE = new Uint8Array(8).fill(0xff);

export interface Block {
  stored: Uint8Array;
  isCompressed: boolean;
  end: number;
}

export async function readBlock(source: ByteSource, at: number, layout: Layout): Promise<Block> {
  const headerBytes = CRC_BYTES + layout.blockSizeBytes + 1;
  const header = new Cursor(await readIndex(source, { offset: at, size: headerBytes }));
  header.skip(CRC_BYTES);
  const size = layout.blockSizeBytes === 4 ? header.uint32() : header.uint64();
  const pieces = await readIndex(source, { offset: at + headerBytes, size });
  const stored = new Uint8Array(size);
  let length = 0;
  for (let from = CRC_BYTES; from < size; from += CRC_BYTES + PIECE_BYTES) {
    const piece = pieces.subarray(from, from + PIECE_BYTES);
    stored.set(piece, length);
    length += piece.length;
  }
  const end = at + headerBytes + size;
  return { stored: stored.subarray(0, length), isCompressed: header.uint8() > 0, end };
}

export async function unpackBlock(
  { stored, isCompressed }: Block,
  context: Context,
): Promise<Uint8Array | Gap> {
  if (!isCompressed) return stored;
  const [properties, data] = [
    stored.subarray(0, LZMA_PROPERTY_BYTES),
    stored.subarray(LZMA_PROPERTY_BYTES),
  ];
  const lzmaFile = joinedSource([properties, UNKNOWN_SIZE, data].map(memorySource));
  const pieces: ByteSource[] = [];
  let size = 0;
  for await (const piece of decompress(lzmaFile, 'lzma', context)) {
    if ((size += piece.length) > MAX_INDEX_BYTES) {
      throw new DamageError('too-large');
    }
    const refusal = context.budget.admit(piece.length);
    if (refusal) return refusal;
    pieces.push(memorySource(piece));
  }
  return joinedSource(pieces).read(0, size);
}
