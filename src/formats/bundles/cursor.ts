// Reads an index field by field, and says so if it breaks off.
import { viewOf } from '../../bytes/bytes.ts';
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { DamageError, PAST_THE_END } from '../../bytes/reader.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { MAX_INDEX_BYTES, MAX_ROWS } from './limits.ts';

export class Cursor {
  offset = 0;
  private readonly view: DataView;

  constructor(
    private readonly data: Uint8Array,
    private readonly littleEndian = true,
  ) {
    this.view = viewOf(data);
  }

  get left(): number {
    return this.data.length - this.offset;
  }

  bytes(length: number): Uint8Array {
    return this.data.subarray(this.skip(length), this.offset);
  }

  uint8(): number {
    return this.data[this.skip(1)];
  }

  uint32(): number {
    return this.view.getUint32(this.skip(4), this.littleEndian);
  }

  uint64(): number {
    return Number(this.view.getBigUint64(this.skip(8), this.littleEndian));
  }

  /** Returns where it stood. */
  skip(length: number): number {
    if (length < 0 || length > this.left) throw new DamageError('is shorter than it claims');
    return (this.offset += length) - length;
  }
}

export function checkRows(count: number): number {
  if (count > MAX_ROWS) throw new DamageError(`has over ${formatCount(MAX_ROWS)} entries`);
  return count;
}

export async function readIndex(
  source: ByteSource,
  { offset, size }: ByteRange = { offset: 0, size: source.size },
): Promise<Uint8Array> {
  if (offset < 0 || offset + size > source.size) throw new DamageError(PAST_THE_END);
  if (size > MAX_INDEX_BYTES) {
    throw new DamageError(`is an index of over ${formatSize(MAX_INDEX_BYTES)}`);
  }
  return source.read(offset, size);
}
