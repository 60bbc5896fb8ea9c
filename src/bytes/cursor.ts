// Reads bytes field by field, and says so if they break off.
import { viewOf } from './bytes.ts';
import { DamageError } from './reader.ts';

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
